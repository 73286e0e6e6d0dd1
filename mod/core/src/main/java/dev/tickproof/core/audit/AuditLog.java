package dev.tickproof.core.audit;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.state.Secrets;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes one session's part of the hash-chained audit log. Only the server thread may use it, except for
 * {@link #appendFromOtherThread}.
 *
 * <p>Nothing is written before {@link #open}, or after the first write error. {@link #append} then returns
 * {@link #NO_SEQ}, so hooks need not check the status.
 */
public final class AuditLog {
    public static final int FORMAT_VERSION = 2;
    /** Stands for "no event": the cause of an event that has none, and the {@code seq} of one that was not logged. */
    public static final long NO_SEQ = 0;

    /** The {@code prev} of the very first line. */
    private static final String NO_HASH = "0".repeat(64);

    private static final int USUAL_LINE_LENGTH = 512;
    private static final Logger LOGGER = LoggerFactory.getLogger(AuditLog.class);

    /** Whether events are being written. */
    public enum Status {
        OFF,
        ON,
        FAILED
    }

    /** Work on the disk. */
    @FunctionalInterface
    public interface Write {
        void run() throws IOException;
    }

    private final LogFolder folder;
    private final String engine;
    private final LongSupplier gameTime;
    private final String session = UUID.randomUUID().toString();
    private final Signer signer = new Signer();
    private final long[] counts = new long[EventType.values().length];
    private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
    /** Events from other threads. The server thread and its listeners learn of them with its next event. */
    private final Deque<Event> unheard = new ArrayDeque<>();

    private LogWriter writer;
    private Write beforeSegment = () -> {};
    private Status status = Status.OFF;
    private String failure = "";
    private long seq;
    private String head;
    private String headBeforeUnheard;
    private long time;
    private Phase phase = Phase.READY;
    private String during;

    public AuditLog(LogFolder folder, String engine, LongSupplier gameTime) {
        this.folder = folder;
        this.engine = engine;
        this.gameTime = gameTime;
    }

    /** Signs once to load the signing code, which takes a new JVM a tenth of a second. */
    public static void warmUp() {
        new Signer().sign("");
    }

    /** Begins a segment for this session, with a {@code session_start} that signs all that came before. */
    public void open(JsonObject about) throws IOException {
        LogFolder.Tail tail = folder.tail();
        seq = tail.seq();
        head = seq == NO_SEQ ? NO_HASH : Sha256.hex(tail.line());
        byte[] torn = tail.torn();
        Json.extend(
                about, "torn", torn.length == 0 ? null : Json.object("bytes", torn.length, "sha256", Sha256.hex(torn)));
        time = gameTime.getAsLong();
        beginSegment(signedLine(EventType.SESSION_START, NO_SEQ, about));
        status = Status.ON;
        advance(EventType.SESSION_START);
    }

    public synchronized long append(EventType type, long cause, JsonObject data) {
        time = gameTime.getAsLong();
        return status == Status.ON ? write(type, data, line(type, cause, data)) : NO_SEQ;
    }

    /** Appends a signed event and waits until it is on disk. Through {@code prev}, it signs every earlier line too. */
    public synchronized long appendSigned(EventType type, long cause, JsonObject data) {
        time = gameTime.getAsLong();
        long signed = status == Status.ON ? write(type, data, signedLine(type, cause, data)) : NO_SEQ;
        attempt(() -> writer.sync());
        return signed;
    }

    /** Like {@link #appendSigned}, while the server thread may be stuck. The event has the game time of the last. */
    public synchronized void appendFromOtherThread(EventType type, long cause, JsonObject data) {
        headBeforeUnheard = head();
        attempt(() -> {
            String line = signedLine(type, cause, data);
            head = writer.append(line); // Beginning a segment is left to the server thread.
            advance(type);
            unheard.add(new Event(seq, type, data, line));
            writer.sync();
        });
    }

    public synchronized void flush() {
        attempt(() -> writer.flush());
    }

    public synchronized void close(JsonObject totals) {
        appendSigned(EventType.SESSION_END, NO_SEQ, Json.object("totals", totals));
        attempt(() -> writer.close());
        attempt(folder::release);
        status = Status.OFF;
    }

    /** Reads the log up to the latest event. */
    public void read(long after, LogFolder.Visitor visitor) throws IOException {
        flush();
        folder.read(after, visitor);
    }

    /** Sets what must be stored before a segment begins, since all earlier ones may be deleted from then on. */
    public void beforeSegment(Write store) {
        beforeSegment = store;
    }

    public void addListener(Consumer<Event> listener) {
        listeners.add(listener);
    }

    public void removeListener(Consumer<Event> listener) {
        listeners.remove(listener);
    }

    public Status status() {
        return status;
    }

    /** Why the status is {@link Status#FAILED}. */
    public String failure() {
        return failure;
    }

    public String session() {
        return session;
    }

    public synchronized long seq() {
        return seq - unheard.size();
    }

    /** The hash of the line that {@link #seq} names, or null if the log was never opened. */
    public synchronized String head() {
        return unheard.isEmpty() ? head : headBeforeUnheard;
    }

    public Map<EventType, Long> counts() {
        Map<EventType, Long> logged = new EnumMap<>(EventType.class);
        for (EventType type : EventType.values()) {
            if (counts[type.ordinal()] > 0) {
                logged.put(type, counts[type.ordinal()]);
            }
        }
        return logged;
    }

    public Phase phase() {
        return phase;
    }

    public void setPhase(Phase next) {
        phase = next;
    }

    /** Sets the call id that later events carry as {@code during}, or none if null. Returns the previous id. */
    public String swapDuring(String callId) {
        String previous = during;
        during = callId;
        return previous;
    }

    private long write(EventType type, JsonObject data, String line) {
        attempt(() -> store(line));
        if (status != Status.ON) {
            return NO_SEQ;
        }
        advance(type);
        Event event = new Event(seq, type, data, line);
        while (!unheard.isEmpty()) {
            announce(unheard.remove());
        }
        announce(event);
        return event.seq();
    }

    private void announce(Event event) {
        for (Consumer<Event> listener : listeners) {
            listener.accept(event);
        }
    }

    private void store(String line) throws IOException {
        if (writer.size() < folder.segmentBytes()) {
            head = writer.append(line);
            return;
        }
        // The full segment reaches the disk first, so that a power cut cannot leave a gap in the chain.
        writer.sync();
        writer.close();
        beginSegment(line);
    }

    private void beginSegment(String firstLine) throws IOException {
        beforeSegment.run();
        writer = new LogWriter(folder.create(seq + 1, firstLine));
        head = Sha256.hex(firstLine);
    }

    private void advance(EventType type) {
        seq++;
        counts[type.ordinal()]++;
    }

    /** Prints the next line. Tokens are blanked here, since any text of the world can end up in an event. */
    private String line(EventType type, long cause, JsonObject data) {
        StringBuilder out = new StringBuilder(USUAL_LINE_LENGTH);
        out.append("{\"v\":" + FORMAT_VERSION + ",\"seq\":").append(seq + 1);
        out.append(",\"prev\":\"").append(head);
        out.append("\",\"wall\":").append(System.currentTimeMillis());
        out.append(",\"time\":").append(time);
        out.append(",\"engine\":\"").append(engine);
        out.append("\",\"session\":\"").append(session);
        out.append("\",\"phase\":\"").append(phase.wireName());
        out.append("\",\"type\":\"").append(type.wireName());
        // Request allows no character in a call id that would need an escape.
        out.append("\",\"during\":").append(during == null ? "null" : '"' + during + '"');
        out.append(",\"cause\":").append(cause == NO_SEQ ? "null" : Long.toString(cause));
        JsonText.append(out.append(",\"data\":"), data, Secrets::blank);
        return out.append('}').toString();
    }

    /** Prints the next line with {@code sig} as its last key. The signature covers the line without that key. */
    private String signedLine(EventType type, long cause, JsonObject data) {
        String line = line(type, cause, Json.extend(data, "key", signer.publicKey()));
        return line.substring(0, line.length() - 1) + ",\"sig\":\"" + signer.sign(line) + "\"}";
    }

    private void attempt(Write write) {
        if (status != Status.ON) {
            return;
        }
        try {
            write.run();
        } catch (IOException e) {
            status = Status.FAILED;
            failure = String.valueOf(e.getMessage());
            LOGGER.error("The audit log cannot be written; calls are refused until the server restarts", e);
        }
    }
}

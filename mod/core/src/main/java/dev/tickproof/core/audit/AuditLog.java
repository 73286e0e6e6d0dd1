package dev.tickproof.core.audit;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.AsciiBuffer;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.state.AtomicFiles;
import dev.tickproof.core.state.Secrets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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
 * One session's part of the hash chain. It belongs to the server thread.
 *
 * <p>It is off until {@link #open}, and fails for good at the first write error. Either way {@code append} then
 * returns {@link #NO_SEQ}, so that hooks need not care.
 */
public final class AuditLog {
    public static final int FORMAT_VERSION = 1;
    /** No event: the cause of a root, and the {@code seq} of what was not logged. */
    public static final long NO_SEQ = 0;

    private static final String NO_HASH = "0".repeat(64);
    private static final Logger LOGGER = LoggerFactory.getLogger(AuditLog.class);

    /** Whether events are being written. */
    public enum Status {
        OFF,
        ON,
        FAILED
    }

    @FunctionalInterface
    private interface Write {
        void run() throws IOException;
    }

    private final LogFolder folder;
    private final String engine;
    private final LongSupplier gameTime;
    private final String session = UUID.randomUUID().toString();
    private final Signer signer = new Signer();
    private final Map<EventType, Long> counts = new EnumMap<>(EventType.class);
    private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
    /** The line being written. */
    private final AsciiBuffer line = new AsciiBuffer(1024);

    /** Where in that line the hash of the one before belongs. */
    private int gap;

    private LogWriter writer;
    private Status status = Status.OFF;
    private String failure = "";
    private long seq;
    private String head;
    private Phase phase = Phase.READY;
    private String during;

    public AuditLog(LogFolder folder, String engine, LongSupplier gameTime) {
        this.folder = folder;
        this.engine = engine;
        this.gameTime = gameTime;
    }

    /** Loads and runs the signing code once. A cold JVM takes a tenth of a second over that. */
    public static void warmUp() {
        new Signer().sign("");
    }

    /** Begins this session's file with a {@code session_start} that signs all that came before. */
    public void open(JsonObject about) throws IOException {
        LogFolder.Tail tail = folder.tail();
        seq = tail.seq();
        head = seq == NO_SEQ ? NO_HASH : Sha256.hex(tail.line());
        byte[] torn = tail.torn();
        Json.extend(
                about, "torn", torn.length == 0 ? null : Json.object("bytes", torn.length, "sha256", Sha256.hex(torn)));
        printSigned(EventType.SESSION_START, NO_SEQ, about);
        // The file appears with its first line, so that a crash cannot leave one that has no whole line.
        Path file = folder.fileStartingAt(seq + 1);
        AtomicFiles.write(file, line + "\n");
        head = Sha256.hex(line.toBytes());
        writer = new LogWriter(file, head);
        status = Status.ON;
        advance(EventType.SESSION_START);
    }

    public long append(EventType type, long cause, JsonObject data) {
        if (status != Status.ON) {
            return NO_SEQ;
        }
        printUnclosed(type, cause, data, NO_HASH).append('}');
        return write(type, data);
    }

    /** Appends an event that vouches for the whole chain so far, and waits for the disk. */
    public long appendSigned(EventType type, long cause, JsonObject data) {
        if (status != Status.ON) {
            return NO_SEQ;
        }
        printSigned(type, cause, data);
        long signed = write(type, data);
        attempt(() -> writer.sync());
        return signed;
    }

    public void flush() {
        attempt(() -> writer.flush());
    }

    public void close(JsonObject totals) {
        appendSigned(EventType.SESSION_END, NO_SEQ, Json.object("totals", totals));
        attempt(() -> writer.close());
        status = Status.OFF;
    }

    /** Reads the log up to the latest event. */
    public void read(long after, LogFolder.Visitor visitor) throws IOException {
        flush();
        folder.read(after, visitor);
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

    public long seq() {
        return seq;
    }

    /** The hash of the latest line, or null if the log was never opened. */
    public String head() {
        attempt(() -> head = writer.settle());
        return head;
    }

    public Map<EventType, Long> counts() {
        return new EnumMap<>(counts);
    }

    public Phase phase() {
        return phase;
    }

    public void setPhase(Phase next) {
        phase = next;
    }

    /** Stamps later events with this call id, which needs no escape, or with none if null. Returns the id that it replaces. */
    public String swapDuring(String callId) {
        String previous = during;
        during = callId;
        return previous;
    }

    private long write(EventType type, JsonObject data) {
        LogWriter.Line written = new LogWriter.Line(line.toBytes(), gap);
        attempt(() -> writer.add(written));
        if (status != Status.ON) {
            return NO_SEQ;
        }
        advance(type);
        Event event = new Event(seq, type, data, () -> text(written));
        for (Consumer<Event> listener : listeners) {
            listener.accept(event);
        }
        return event.seq();
    }

    private String text(LogWriter.Line written) {
        attempt(() -> writer.settle());
        return new String(written.bytes(), StandardCharsets.US_ASCII);
    }

    private void advance(EventType type) {
        seq++;
        counts.merge(type, 1L, Long::sum);
    }

    /** Tokens are blanked here, since any text of the world, such as an item's name, can end up in an event. */
    private AsciiBuffer printUnclosed(EventType type, long cause, JsonObject data, String previous) {
        line.clear().append("{\"v\":" + FORMAT_VERSION + ",\"seq\":").append(seq + 1);
        gap = line.append(",\"prev\":\"").length();
        line.append(previous);
        line.append("\",\"wall\":").append(System.currentTimeMillis());
        line.append(",\"time\":").append(gameTime.getAsLong());
        line.append(",\"engine\":\"").append(engine);
        line.append("\",\"session\":\"").append(session);
        line.append("\",\"phase\":\"").append(phase.wireName());
        line.append("\",\"type\":\"").append(type.wireName());
        line.append("\",\"during\":").append(during == null ? "null" : '"' + during + '"');
        line.append(",\"cause\":").append(cause == NO_SEQ ? "null" : Long.toString(cause));
        return JsonText.append(line.append(",\"data\":"), data, Secrets::blank);
    }

    private void printSigned(EventType type, long cause, JsonObject data) {
        printUnclosed(type, cause, Json.extend(data, "key", signer.publicKey()), head());
        String signature = signer.sign(line + "}");
        line.append(",\"sig\":\"").append(signature).append("\"}");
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

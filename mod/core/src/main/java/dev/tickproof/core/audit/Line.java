package dev.tickproof.core.audit;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.AsciiBuffer;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.state.Secrets;
import java.nio.charset.StandardCharsets;

/** An event on its way to the file. It is printed, and then chained, perhaps by another thread than made it. */
final class Line {
    /** What the first line holds as the hash of the line before. */
    static final String NO_HASH = "0".repeat(64);

    /** All that a line says of its event besides the data. {@code during} needs no escape. */
    record Envelope(
            long seq,
            long wall,
            long time,
            String engine,
            String session,
            Phase phase,
            EventType type,
            String during,
            long cause) {}

    private static final int USUAL_BYTES = 512;
    private static final ThreadLocal<AsciiBuffer> SCRATCH = ThreadLocal.withInitial(() -> new AsciiBuffer(USUAL_BYTES));

    private final Envelope envelope;
    private JsonObject data;
    private byte[] bytes;
    /** Where the hash of the line before belongs. */
    private int gap;

    Line(Envelope envelope, JsonObject data) {
        this.envelope = envelope;
        this.data = data;
    }

    Envelope envelope() {
        return envelope;
    }

    /** Until this has run, the data must not change. */
    void print() {
        if (bytes == null) {
            keep(printUnclosed(NO_HASH));
        }
    }

    void printSigned(String previous, Signer signer) {
        AsciiBuffer text = printUnclosed(previous);
        String signature = signer.sign(text + "}");
        keep(text.append(",\"sig\":\"").append(signature).append('"'));
    }

    /** Takes the hash of the line before, and returns its own. */
    String chain(String previous) {
        print();
        System.arraycopy(previous.getBytes(StandardCharsets.US_ASCII), 0, bytes, gap, previous.length());
        return Sha256.hex(bytes);
    }

    /** A guess, until it is printed. */
    int length() {
        return bytes == null ? USUAL_BYTES : bytes.length;
    }

    byte[] bytes() {
        print();
        return bytes;
    }

    String text() {
        return new String(bytes(), StandardCharsets.US_ASCII);
    }

    private void keep(AsciiBuffer unclosed) {
        bytes = unclosed.append('}').toBytes();
        data = null;
    }

    /** Tokens are blanked here, since any text of the world, such as an item's name, can end up in an event. */
    private AsciiBuffer printUnclosed(String previous) {
        AsciiBuffer out = SCRATCH.get().clear();
        out.append("{\"v\":" + AuditLog.FORMAT_VERSION + ",\"seq\":").append(envelope.seq);
        gap = out.append(",\"prev\":\"").length();
        out.append(previous);
        out.append("\",\"wall\":").append(envelope.wall);
        out.append(",\"time\":").append(envelope.time);
        out.append(",\"engine\":\"").append(envelope.engine);
        out.append("\",\"session\":\"").append(envelope.session);
        out.append("\",\"phase\":\"").append(envelope.phase.wireName());
        out.append("\",\"type\":\"").append(envelope.type.wireName());
        out.append("\",\"during\":").append(envelope.during == null ? "null" : '"' + envelope.during + '"');
        out.append(",\"cause\":").append(envelope.cause == AuditLog.NO_SEQ ? "null" : Long.toString(envelope.cause));
        return JsonText.append(out.append(",\"data\":"), data, Secrets::blank);
    }
}

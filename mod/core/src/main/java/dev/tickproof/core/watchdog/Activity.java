package dev.tickproof.core.watchdog;

import dev.tickproof.core.audit.AuditLog;

/**
 * What the server thread is running.
 *
 * @param cause the {@code seq} of the call, or of the event that loaded the probe
 * @param probe the probe's name, or null
 * @param callback the probe's method, or null
 */
public record Activity(Kind kind, long cause, String probe, String callback) {
    static final Activity TICK = new Activity(Kind.TICK, AuditLog.NO_SEQ, null, null);

    /** {@code TICK} stands for all that the game does by itself. */
    public enum Kind {
        TICK,
        CALL,
        PROBE
    }

    public static Activity call(long seq) {
        return new Activity(Kind.CALL, seq, null, null);
    }

    public static Activity probe(long cause, String name, String callback) {
        return new Activity(Kind.PROBE, cause, name, callback);
    }
}

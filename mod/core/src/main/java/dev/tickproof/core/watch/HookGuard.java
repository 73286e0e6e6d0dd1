package dev.tickproof.core.watch;

import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.Throttle;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.json.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs and times hooks. An exception never reaches the game, and is logged as a gap in the evidence. */
public final class HookGuard {
    private static final Logger LOGGER = LoggerFactory.getLogger(HookGuard.class);

    private final Game game;
    private final AuditLog log;
    private final Causes causes;
    private final Throttle throttle = new Throttle();
    private long nanos;

    public HookGuard(Game game, AuditLog log, Causes causes) {
        this.game = game;
        this.log = log;
        this.causes = causes;
    }

    /** Runs a hook on the server thread. Those from other threads, such as world generation's, are ignored. */
    public void run(String hook, Runnable body) {
        if (game.onServerThread()) {
            try {
                body.run();
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                failed(hook, e);
            }
        }
    }

    public void timed(String hook, Runnable body) {
        if (log.status() == AuditLog.Status.OFF) {
            run(hook, body);
        } else if (game.onServerThread()) {
            long start = System.nanoTime();
            run(hook, body);
            nanos += System.nanoTime() - start;
        }
    }

    /**
     * Runs a hook that opens a scope. If it fails to, one with no cause is opened, since the game always closes one.
     */
    public void enter(String hook, Runnable body) {
        if (game.onServerThread()) {
            int depth = causes.depth();
            timed(hook, body);
            if (causes.depth() == depth) {
                causes.enterUnknown();
            }
        }
    }

    public void failed(String hook, Throwable error) {
        if (!throttle.tryAcquire(hook)) {
            return;
        }
        LOGGER.error("The hook {} failed; the audit is incomplete", hook, error);
        Runnable record = () ->
                log.append(EventType.HOOK_ERROR, AuditLog.NO_SEQ, Json.object("hook", hook, "error", error.toString()));
        if (game.onServerThread()) {
            record.run();
        } else {
            game.execute(record);
        }
    }

    /** Returns the time spent in hooks. Those that only open or close a scope are too quick to be worth timing. */
    public long nanos() {
        return nanos;
    }
}

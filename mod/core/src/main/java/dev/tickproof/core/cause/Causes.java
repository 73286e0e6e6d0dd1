package dev.tickproof.core.cause;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Tracks what is causing the game's current work, as a stack of scopes, and makes the {@link Link}s between events. */
public final class Causes {
    private static final Runnable NOTHING = () -> {};
    private static final Scope UNKNOWN = new Scope(() -> null, NOTHING);

    /** The cause is looked up on demand, since most scopes end without anything having happened in them. */
    private record Scope(Supplier<Link> cause, Runnable onLeave) {}

    private final AuditLog log;
    private final LongSupplier gameTime;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private long linksMade;

    public Causes(AuditLog log, LongSupplier gameTime) {
        this.log = log;
        this.gameTime = gameTime;
    }

    /** The cause of whatever happens now, or null if none is known. */
    public Link current() {
        return scopes.isEmpty() ? null : scopes.peek().cause().get();
    }

    public void enter(Supplier<Link> cause) {
        scopes.push(new Scope(cause, NOTHING));
    }

    /** {@code onLeave} runs while the scope is still open. */
    public void enter(Link cause, Runnable onLeave) {
        scopes.push(new Scope(() -> cause, onLeave));
    }

    public void enterUnknown() {
        scopes.push(UNKNOWN);
    }

    public void leave() {
        if (scopes.isEmpty()) {
            return; // The scope was entered before core started.
        }
        try {
            scopes.peek().onLeave().run();
        } finally {
            scopes.pop();
        }
    }

    public int depth() {
        return scopes.size();
    }

    /** Logs an event that can be a cause. */
    public Link logged(EventType type, Link parent, JsonObject data) {
        Link link = deferred(type, parent, () -> data);
        logNow(link);
        return link;
    }

    /**
     * Makes a link that is logged only if a logged event later names it as a cause. {@code data} is called at that
     * later time, so it must not read the game.
     */
    public Link deferred(EventType type, Link parent, Supplier<JsonObject> data) {
        return new Link(type, parent, data, ++linksMade, gameTime.getAsLong());
    }

    /**
     * Logs a watched event at once, and defers an unwatched one. Returns null for an unwatched event with no known
     * cause, since it has nothing to pass on.
     */
    public Link link(boolean watched, EventType type, Link parent, Supplier<JsonObject> data) {
        if (watched) {
            return logged(type, parent, data.get());
        }
        return parent == null ? null : deferred(type, parent, data);
    }

    /** Logs a deferred link at the time of its event, so it needs no {@code at} field. */
    public void logNow(Link link) {
        link.log(log, false);
    }

    /** Logs an event that will never be another's cause, and returns its {@code seq}. */
    public long note(EventType type, Link parent, JsonObject data) {
        return log.append(type, seqOf(parent), data);
    }

    /** Returns the link's {@code seq}, logging the link first if it was deferred. */
    public long seqOf(Link link) {
        return link == null ? AuditLog.NO_SEQ : link.log(log, true);
    }
}

package dev.tickproof.core.cause;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * An event that others may name as their cause. One outside the watched regions waits in memory, and is logged only
 * if a logged event comes to depend on it. Where a link is expected, null means that the cause is unknown.
 */
public final class Link {
    /**
     * The most unlogged ancestors that a link keeps. Without a limit, a redstone clock outside the watched regions
     * would grow one chain in memory for ever.
     */
    static final int MAX_WAITING = 1024;

    private final EventType type;
    private final long order;
    private final long parentOrder;
    private final long time;
    private long seq = AuditLog.NO_SEQ;
    private Waiting waiting;

    /** {@code depth} counts the unlogged links between this one and {@code anchor}, its nearest logged ancestor. */
    private record Waiting(Supplier<JsonObject> data, Link parent, Link loggedAncestor, long depth) {
        boolean cutsChain() {
            return depth > 0 && depth % MAX_WAITING == 0;
        }
    }

    Link(EventType type, Link parent, Supplier<JsonObject> data, long order, long time) {
        this.type = type;
        this.order = order;
        this.parentOrder = parent == null ? 0 : parent.order;
        this.time = time;
        if (parent == null || parent.waiting == null) {
            waiting = new Waiting(data, parent, parent, 0);
        } else {
            Link loggedAncestor = parent.waiting.loggedAncestor();
            long depth = parent.waiting.depth() + 1;
            waiting = new Waiting(data, depth % MAX_WAITING == 0 ? loggedAncestor : parent, loggedAncestor, depth);
        }
    }

    /** Returns the link that happened later. Either may be null. */
    public static Link newer(Link a, Link b) {
        return a == null || (b != null && b.order > a.order) ? b : a;
    }

    /** Whether the link is something that someone did, so that its effects are direct edits. It may be null. */
    public static boolean isAction(Link link) {
        return link != null
                && switch (link.type) {
                    case CALL, BATCH_ITEM, COMMAND, BLOCK_USE, BLOCK_ATTACK -> true;
                    default -> false;
                };
    }

    /** The game time at which it happened. */
    public long time() {
        return time;
    }

    public boolean is(EventType wanted, Link parent) {
        return type == wanted && parent != null && parent.order == parentOrder;
    }

    /** Returns its {@code seq}, or {@link AuditLog#NO_SEQ} if it has not been logged. */
    public long seq() {
        return seq;
    }

    /**
     * Logs this link and its unlogged ancestors, oldest first, and returns its {@code seq}. If {@code late} is set, its
     * event records in {@code at} the game time at which it happened.
     */
    long log(AuditLog log, boolean late) {
        if (waiting != null) {
            Deque<Link> ancestors = new ArrayDeque<>(1);
            for (Link link = waiting.parent(); link != null && link.waiting != null; link = link.waiting.parent()) {
                ancestors.push(link);
            }
            ancestors.forEach(link -> link.append(log, true));
            append(log, late);
        }
        return seq;
    }

    private void append(AuditLog log, boolean late) {
        JsonObject data = waiting.data().get();
        if (late) {
            Json.extend(data, "at", time);
        }
        if (waiting.cutsChain()) {
            Json.extend(data, "skipped", waiting.depth());
        }
        seq = log.append(type, waiting.parent() == null ? AuditLog.NO_SEQ : waiting.parent().seq, data);
        waiting = null;
    }
}

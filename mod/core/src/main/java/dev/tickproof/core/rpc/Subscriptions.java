package dev.tickproof.core.rpc;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.ops.Call;
import dev.tickproof.core.ops.EventFilter;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Sends events to subscribers. The game never waits for one: a slow subscriber misses events, and is told which. */
final class Subscriptions {
    private static final long MAX_BACKLOG_CHARS = 2 << 20;

    private final Session session;
    private final Map<Peer, Subscriber> subscribers = new HashMap<>();

    Subscriptions(Session session) {
        this.session = session;
        session.log().addListener(this::offer);
    }

    void addTo(Operations operations) {
        operations.add("subscribe", this::subscribe);
        operations.add("unsubscribe", call -> {
            subscribers.remove(call.peer());
            return Json.object("subscribed", false);
        });
    }

    /**
     * Drops subscribers that disconnected or lost permission, and tells those that caught up which events they missed.
     */
    void afterTick() {
        if (subscribers.isEmpty()) {
            return;
        }
        subscribers.values().removeIf(subscriber -> !subscriber.peer.isOpen() || !isAllowed(subscriber));
        subscribers.values().forEach(Subscriber::reportGap);
    }

    private void offer(Event event) {
        for (Subscriber subscriber : subscribers.values()) {
            subscriber.offer(event);
        }
    }

    private boolean isAllowed(Subscriber subscriber) {
        return session.tokens()
                .byHash(subscriber.tokenHash)
                .filter(grant -> grant.allows("subscribe"))
                .isPresent();
    }

    private JsonObject subscribe(Call call) {
        if (!call.peer().takesNotifications()) {
            throw new Refusal(
                    Refusal.Code.UNSUPPORTED,
                    "RCON cannot carry a subscription.",
                    "Use the websocket, or poll events.");
        }
        subscribers.put(call.peer(), new Subscriber(call.peer(), call.grant().sha256(), EventFilter.of(call.args())));
        return Json.object("after", session.log().seq());
    }

    private static final class Subscriber {
        private final Peer peer;
        private final String tokenHash;
        private final Predicate<String> wanted;
        private long firstMissed = AuditLog.NO_SEQ;
        private long lastMissed;

        Subscriber(Peer peer, String tokenHash, Predicate<String> wanted) {
            this.peer = peer;
            this.tokenHash = tokenHash;
            this.wanted = wanted;
        }

        void offer(Event event) {
            String line = event.line();
            if (!wanted.test(line)) {
                return;
            }
            if (firstMissed == AuditLog.NO_SEQ && peer.backlog() < MAX_BACKLOG_CHARS) {
                peer.stream(Replies.notification("event", line));
            } else {
                firstMissed = firstMissed == AuditLog.NO_SEQ ? event.seq() : firstMissed;
                lastMissed = event.seq();
            }
        }

        /**
         * Reports missed events once the backlog is under half its limit, so that there are few long gaps, not many
         * short.
         */
        void reportGap() {
            if (firstMissed != AuditLog.NO_SEQ && peer.backlog() < MAX_BACKLOG_CHARS / 2) {
                JsonObject gap = Json.object("first_seq", firstMissed, "last_seq", lastMissed);
                peer.send(Replies.notification("gap", JsonText.compact(gap)));
                firstMissed = AuditLog.NO_SEQ;
            }
        }
    }
}

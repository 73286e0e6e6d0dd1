package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.watch.Watch;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The {@code step} operation. It counts ticks itself, because the game's step and sprint are not exact and cannot be
 * awaited.
 */
final class Step implements Job {
    /** A {@code tick freeze} by someone else ends the sprint. It is restarted at most this many times. */
    private static final int MAX_RESTARTS = 200;

    private final Session session;
    private final int wanted;
    private final String until;
    private final boolean seesEvents;
    private final Optional<RestDetector> rest;
    private final NetChanges changes = new NetChanges();
    private final Map<EventType, Integer> counts = new EnumMap<>(EventType.class);
    private final Consumer<Event> listener = this::onEvent;
    private final List<JsonObject> notModelled = new ArrayList<>();
    private Event stopEvent;
    private int ticks;
    private int restarts;

    Step(Session session, Grant grant, int wanted, String until) {
        this.session = session;
        this.wanted = wanted;
        this.until = until;
        seesEvents = grant.allows("events");
        if (!until.isEmpty() && !isAudited()) {
            throw new Refusal(
                    Refusal.Code.WRONG_STATE,
                    "until needs watched regions and the audit.",
                    "Call watch, or step a fixed number of ticks.");
        }
        if ("rest".equals(until)) {
            Watch watch = session.recorder().watch().orElseThrow();
            rest = Optional.of(new RestDetector(Places.world(session, watch.dimension()), watch));
        } else {
            rest = Optional.empty();
            if (!until.isEmpty()) {
                Operations.requireAllowed(grant, "events");
            }
        }
        session.game().setFrozen(true);
        session.log().addListener(listener);
    }

    @Override
    public Optional<JsonObject> advance(boolean ran) {
        if (!ran) {
            sprint();
            return Optional.empty();
        }
        ticks++;
        if (stopEvent != null) {
            return Optional.of(summary("event"));
        }
        if (rest.isPresent() && rest.get().isAtRestAfterTick(changes.seen())) {
            return Optional.of(summary("rest"));
        }
        return ticks == wanted ? Optional.of(summary("ticks")) : Optional.empty();
    }

    @Override
    public void release() {
        session.log().removeListener(listener);
        session.game().setFrozen(true);
    }

    private void sprint() {
        if (++restarts > MAX_RESTARTS) {
            throw new Refusal(
                    Refusal.Code.TIMEOUT,
                    "Only " + ticks + " of " + wanted + " ticks ran: something keeps freezing the game.",
                    "Stop whatever does, and step again.");
        }
        session.game().sprint(wanted - ticks);
    }

    private void onEvent(Event event) {
        changes.add(event);
        counts.merge(event.type(), 1, Integer::sum);
        if (stopEvent == null && event.type().wireName().equals(until)) {
            stopEvent = event;
        }
    }

    JsonObject summary(String stopped) {
        JsonObject summary =
                Json.object("ticks", ticks, "stopped", stopped, "changes", isAudited() ? changes.toJson() : null);
        if (isAudited()) {
            Json.extend(summary, "changed", changes.namedBlocks());
        }
        notModelled.addAll(session.recorder().takeNotModelled());
        if (!notModelled.isEmpty()) {
            Json.extend(summary, "not_modelled", notModelled);
        }
        return seesEvents
                ? Json.extend(
                        summary, "events", counts, "event", stopEvent == null ? null : Json.parseOwn(stopEvent.line()))
                : summary;
    }

    private boolean isAudited() {
        return session.log().status() == AuditLog.Status.ON
                && session.recorder().watch().isPresent();
    }
}

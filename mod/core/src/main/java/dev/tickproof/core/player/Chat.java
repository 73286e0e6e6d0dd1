package dev.tickproof.core.player;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.state.Secrets;
import dev.tickproof.core.view.Views;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Recent chat, with where each sender stood and looked, so that "this block here" can be understood later. */
public final class Chat {
    static final int KEPT = 256;
    static final Duration CONTEXT_LIFE = Duration.ofSeconds(300);

    /**
     * When the sender's position and view were recorded. The game broadcasts a message after its chat filter has run,
     * and a player may have moved by then.
     */
    public enum Taken {
        RECEIPT,
        BROADCAST
    }

    private record Message(JsonObject summary, JsonObject context, Taken taken, Instant at) {}

    private final Players players;
    private final Causes causes;
    private final LongSupplier gameTime;
    private final InstantSource clock;
    private final NavigableMap<Long, Message> messages = new TreeMap<>();
    private long lastId;

    public Chat(Players players, Causes causes, LongSupplier gameTime, InstantSource clock) {
        this.players = players;
        this.causes = causes;
        this.gameTime = gameTime;
        this.clock = clock;
    }

    /** Returns the message's id. */
    public long add(Actor sender, String message, Taken taken) {
        long id = ++lastId;
        String text = Secrets.blank(message);
        causes.note(
                EventType.CHAT, causes.current(), Json.object("id", id, "actor", Views.actor(sender), "text", text));
        JsonObject summary =
                Json.extend(Views.actor(sender), "id", id, "time", gameTime.getAsLong(), "text", text, "taken", taken);
        messages.put(id, new Message(summary, players.context(sender, Players.VIEW_RANGE), taken, clock.instant()));
        messages.remove(id - KEPT);
        return id;
    }

    public JsonObject after(long id) {
        List<JsonObject> later = messages.tailMap(id, false).values().stream()
                .map(Message::summary)
                .toList();
        return Json.object("messages", later, "next", lastId, "gap", id < lastId - KEPT);
    }

    public JsonObject context(long id) {
        Message message = messages.get(id);
        if (message == null || message.at().plus(CONTEXT_LIFE).isBefore(clock.instant())) {
            return Json.object("status", id > lastId ? "not_found" : "expired");
        }
        return Json.object("status", "ok", "taken", message.taken(), "context", message.context());
    }
}

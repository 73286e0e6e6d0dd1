package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Logs the followed entities' tick order when it changes. That reads the whole tick list, so it is checked only after
 * {@link #mayHaveChanged}.
 */
final class TickOrderRecorder {
    private final World world;
    private final Causes causes;
    private final Predicate<UUID> isFollowed;
    private List<UUID> logged = List.of();
    private boolean stale;

    TickOrderRecorder(World world, Causes causes, Predicate<UUID> isFollowed) {
        this.world = world;
        this.causes = causes;
        this.isFollowed = isFollowed;
    }

    void mayHaveChanged() {
        stale = true;
    }

    void tickRan() {
        if (!stale) {
            return;
        }
        stale = false;
        List<UUID> order = world.entities().stream()
                .map(GameEntity::uuid)
                .filter(isFollowed)
                .toList();
        if (!order.equals(logged.stream().filter(isFollowed).toList())) {
            causes.note(EventType.TICK_ORDER, null, Json.object("order_hash", Views.orderHash(order), "uuids", order));
        }
        logged = order;
    }
}

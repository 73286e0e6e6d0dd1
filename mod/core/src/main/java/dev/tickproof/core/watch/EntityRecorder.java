package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import dev.tickproof.core.watch.EntityCauses.Mover;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Follows the entities of the watched types, from when each is first inside a region until it is removed. */
final class EntityRecorder {
    private final Watch watch;
    private final Causes causes;
    private final BlockRecorder blocks;
    private final InventoryRecorder inventories;
    private final Map<UUID, FollowedEntity> followed = new LinkedHashMap<>();
    /** Of a watched type, but never yet inside a region. */
    private final Map<UUID, GameEntity> outside = new LinkedHashMap<>();

    private final EntityCauses movers;
    private final TickOrderRecorder tickOrder;

    EntityRecorder(World world, Watch watch, Causes causes, BlockRecorder blocks, InventoryRecorder inventories) {
        this.watch = watch;
        this.causes = causes;
        this.blocks = blocks;
        this.inventories = inventories;
        this.movers = new EntityCauses(causes, followed::containsKey);
        this.tickOrder = new TickOrderRecorder(world, causes, followed::containsKey);
        world.entities().forEach(this::followIfWatched);
    }

    EntityCauses movers() {
        return movers;
    }

    boolean follows(GameEntity entity) {
        return followed.containsKey(entity.uuid());
    }

    void added(GameEntity entity, boolean loaded) {
        boolean watched = followIfWatched(entity);
        Link cause = loaded ? null : causes.current();
        if (watched || cause != null) {
            JsonObject data = watched ? Views.entityWithData(entity) : Views.entity(entity);
            cause = causes.link(watched, EventType.ENTITY_ADDED, cause, () -> Json.extend(data, "loaded", loaded));
        }
        movers.set(entity, cause);
    }

    void removing(GameEntity entity, String reason) {
        outside.remove(entity.uuid());
        if (follows(entity)) {
            inventories.forget(entity);
            followed.remove(entity.uuid());
            JsonObject data = Json.extend(Views.entityWithData(entity), "reason", reason);
            movers.set(entity, causes.logged(EventType.ENTITY_REMOVED, causes.current(), data));
        }
        movers.leaving(entity);
    }

    void teleporting(GameEntity entity, Vec3 destination) {
        JsonObject data = Json.extend(Views.entity(entity), "to", destination);
        movers.set(entity, causes.link(follows(entity), EventType.ENTITY_TELEPORTED, causes.current(), () -> data));
    }

    /** Logs what has changed between two ticks. The game has no hook for a command that edits an entity's data. */
    void compare(Link cause) {
        for (FollowedEntity each : followed.values()) {
            if (each.hasChanged()) {
                Link moved = movers.of(each.entity);
                if (cause != null && Link.newer(moved, cause) == cause) {
                    movers.pushed(each.entity, Mover.COMMAND, cause);
                }
                sample(each);
            }
        }
        followEntered();
    }

    void tickEnded(boolean ran) {
        for (FollowedEntity each : followed.values()) {
            boolean changed = each.hasChanged();
            if (changed) {
                attributeToBlockChange(each);
                sample(each);
            }
            each.resting = !changed && (ran || each.resting);
        }
        followEntered();
        if (ran) {
            tickOrder.tickRan();
        }
        movers.tickEnded();
    }

    /**
     * Attributes a resting entity's first move to a recent change of the block that it is in or on, such as its rail.
     */
    private void attributeToBlockChange(FollowedEntity each) {
        if (each.resting) {
            BlockPos cell = each.position.cell();
            Link change = Link.newer(blocks.recentChange(cell), blocks.recentChange(cell.offset(0, -1, 0)));
            if (change != null && Link.newer(movers.of(each.entity), change) == change) {
                movers.pushed(each.entity, Mover.BLOCK, change);
            }
        }
    }

    private void sample(FollowedEntity each) {
        GameEntity entity = each.entity;
        if (!each.position.cell().chunk().equals(entity.position().cell().chunk())) {
            tickOrder.mayHaveChanged();
        }
        each.position = entity.position();
        each.velocity = entity.velocity();
        causes.note(EventType.ENTITY_SAMPLE, movers.of(entity), Views.entity(entity));
        long regions = watch.regionsAt(each.position);
        logCrossings(EventType.ENTITY_EXIT, entity, each.regions & ~regions);
        logCrossings(EventType.ENTITY_ENTERED, entity, regions & ~each.regions);
        each.regions = regions;
    }

    private void logCrossings(EventType type, GameEntity entity, long regions) {
        for (long left = regions; left != 0; left &= left - 1) {
            String region =
                    watch.regions().get(Long.numberOfTrailingZeros(left)).name();
            JsonObject data = Json.extend(Views.entity(entity), "region", region, "items", Views.items(entity.nbt()));
            causes.note(type, movers.of(entity), data);
        }
    }

    private void followEntered() {
        if (outside.isEmpty()) {
            return;
        }
        List<GameEntity> entered = outside.values().stream()
                .filter(entity -> watch.regionsAt(entity.position()) != 0)
                .toList();
        for (GameEntity entity : entered) {
            outside.remove(entity.uuid());
            followIfWatched(entity);
            logCrossings(EventType.ENTITY_ENTERED, entity, watch.regionsAt(entity.position()));
        }
    }

    /** Returns whether the entity is now followed. */
    private boolean followIfWatched(GameEntity entity) {
        if (!watch.entityTypes().contains(entity.type())) {
            return false;
        }
        long regions = watch.regionsAt(entity.position());
        if (regions == 0) {
            outside.put(entity.uuid(), entity);
            return false;
        }
        followed.put(entity.uuid(), new FollowedEntity(entity, regions));
        inventories.follow(entity);
        tickOrder.mayHaveChanged();
        return true;
    }
}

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
import java.util.function.Consumer;

/** Follows the entities of the watched types, from when each is first inside a region until it is removed. */
final class EntityRecorder {
    private final Watch watch;
    private final Causes causes;
    private final RecentChanges recent;
    private final BlockCauses pending;
    private final InventoryRecorder inventories;
    private final Map<UUID, FollowedEntity> followed = new LinkedHashMap<>();
    /** Of a watched type, but never yet inside a region. */
    private final Map<UUID, FollowedEntity> outside = new LinkedHashMap<>();

    private final EntityCauses movers;
    private final TickOrderRecorder tickOrder;

    EntityRecorder(
            World world,
            Watch watch,
            Causes causes,
            RecentChanges recent,
            BlockCauses pending,
            InventoryRecorder inventories) {
        this.watch = watch;
        this.causes = causes;
        this.recent = recent;
        this.pending = pending;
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
        pending.entityLeft(entity.position().cell(), causes.current());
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
        pending.entityLeft(entity.position().cell(), movers.of(entity));
        if (followed.get(entity.uuid()) instanceof FollowedEntity each) {
            each.teleportedBy = causes.current();
        }
    }

    /** Returns what to call, with the command's event, once the command has run. */
    Consumer<Link> beforeCommand(String command) {
        EntityEdit edit = new EntityEdit(command, followed);
        return event -> edit.finish(causes, event, inventories);
    }

    /** Logs the moves between two ticks. The game has no hook for a command that sets a position or a velocity. */
    void compare(Link cause) {
        for (FollowedEntity each : followed.values()) {
            if (each.hasChanged()) {
                attribute(each, Mover.COMMAND, cause);
                sample(each);
            }
        }
        for (FollowedEntity each : outside.values()) {
            if (each.hasChanged()) {
                attribute(each, Mover.COMMAND, cause);
                noteMove(each);
            }
        }
        followEntered();
    }

    void tickEnded(boolean ran) {
        for (FollowedEntity each : followed.values()) {
            if (movedInTick(each, ran)) {
                sample(each);
            }
        }
        for (FollowedEntity each : outside.values()) {
            if (movedInTick(each, ran)) {
                noteMove(each);
            }
        }
        followEntered();
        if (ran) {
            tickOrder.tickRan();
        }
        movers.tickEnded();
    }

    /** A resting entity's first move is due to a recent change of its data or of a block, such as its floor or rail. */
    private boolean movedInTick(FollowedEntity each, boolean ran) {
        if (each.isItemLyingStill()) {
            each.markSeen();
        }
        boolean changed = each.hasChanged();
        if (changed && each.resting) {
            boolean falls = each.entity.position().y() < each.position.y();
            Link block = recent.thatMoved(each.position, falls);
            Link change = block == null ? each.edit : block;
            attribute(each, block == null ? Mover.COMMAND : Mover.BLOCK, change);
        }
        each.resting = !changed && (ran || each.resting);
        if (ran) {
            each.edit = null;
        }
        return changed;
    }

    private void attribute(FollowedEntity each, Mover by, Link cause) {
        if (cause != null && Link.newer(movers.of(each.entity), cause) == cause) {
            movers.pushed(each.entity, by, cause);
        }
    }

    private void noteMove(FollowedEntity each) {
        BlockPos left = each.position.cell();
        each.markSeen();
        if (!left.equals(each.position.cell())) {
            pending.entityLeft(left, movers.of(each.entity));
        }
    }

    private void sample(FollowedEntity each) {
        GameEntity entity = each.entity;
        if (!each.position.cell().chunk().equals(entity.position().cell().chunk())) {
            tickOrder.mayHaveChanged();
        }
        noteMove(each);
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
                .map(each -> each.entity)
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
            outside.put(entity.uuid(), new FollowedEntity(entity, 0));
            return false;
        }
        followed.put(entity.uuid(), new FollowedEntity(entity, regions));
        inventories.follow(entity);
        tickOrder.mayHaveChanged();
        return true;
    }
}

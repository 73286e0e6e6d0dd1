package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.World;
import dev.tickproof.core.view.Views;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Logs changes to watched containers. The game has no hook for most, so they are found by comparing stamps. */
final class InventoryRecorder {
    private final World world;
    private final Watch watch;
    private final Causes causes;
    private final Map<BlockPos, Inventory> blocks = new LinkedHashMap<>();
    private final Map<UUID, Inventory> entities = new LinkedHashMap<>();
    /** Cells whose new block may be a container; its block entity does not exist yet when the hook fires. */
    private final Set<BlockPos> replaced = new LinkedHashSet<>();
    /** What last filled each container, watched or not, by position or UUID. */
    private final Map<Object, Link> filledBy = new HashMap<>();

    InventoryRecorder(World world, Watch watch, Causes causes) {
        this.world = world;
        this.watch = watch;
        this.causes = causes;
        watch.forEachBlock(pos -> {
            if (world.inventoryStamp(pos) != 0) {
                blocks.put(pos, Inventory.of(world, pos).markSeen());
            }
        });
    }

    void follow(GameEntity entity) {
        if (entity.inventoryStamp() != 0) {
            entities.put(entity.uuid(), Inventory.of(entity).markSeen());
        }
    }

    /** Logs any last change to the entity's items, and stops watching it. Called just before it is removed. */
    void forget(GameEntity entity) {
        Inventory inventory = entities.remove(entity.uuid());
        if (inventory != null) {
            compare(entity.uuid(), inventory, null);
        }
        filledBy.remove(entity.uuid());
    }

    void blockChanged(BlockPos pos, String from, String to) {
        if (!Views.blockOf(from).equals(Views.blockOf(to))) {
            filledBy.remove(pos);
            if (watch.logsBlock(pos)) {
                blocks.remove(pos);
                replaced.add(pos);
            }
        }
    }

    boolean watches(Holder holder) {
        return inventoryOf(holder) != null;
    }

    Link filledBy(Holder holder) {
        return filledBy.get(key(holder));
    }

    void transferred(Holder from, Holder to, Link transfer) {
        for (Inventory end : new Inventory[] {inventoryOf(from), inventoryOf(to)}) {
            if (end != null) {
                end.transfer = transfer;
            }
        }
        if (to != null) {
            filledBy.put(key(to), transfer);
        }
    }

    /** Logs every change. One that no transfer explains gets this cause. */
    void compareAll(Link cause) {
        for (BlockPos pos : replaced) {
            if (world.inventoryStamp(pos) != 0) {
                blocks.put(pos, Inventory.of(world, pos));
            }
        }
        replaced.clear();
        blocks.forEach((pos, inventory) -> {
            // Reading an unloaded block would load its chunk, and so change the game.
            if (world.isChunkTicking(pos.chunk())) {
                compare(pos, inventory, cause);
            }
        });
        entities.forEach((uuid, inventory) -> compare(uuid, inventory, cause));
    }

    void compareBlock(BlockPos pos, Link cause) {
        Inventory inventory = blocks.get(pos);
        if (inventory != null) {
            compare(pos, inventory, cause);
        }
    }

    private void compare(Object key, Inventory inventory, Link otherwise) {
        Link transfer = inventory.transfer;
        inventory.transfer = null;
        inventory.takeChange().ifPresent(data -> {
            Link change = causes.logged(EventType.INVENTORY_CHANGE, transfer == null ? otherwise : transfer, data);
            if (transfer == null) {
                filledBy.put(key, change);
            }
        });
    }

    private Inventory inventoryOf(Holder holder) {
        return switch (holder) {
            case null -> null;
            case Holder.Block(BlockPos pos) -> blocks.get(pos);
            case Holder.Entity(GameEntity entity) -> entities.get(entity.uuid());
        };
    }

    private static Object key(Holder holder) {
        return switch (holder) {
            case null -> null;
            case Holder.Block(BlockPos pos) -> pos;
            case Holder.Entity(GameEntity entity) -> entity.uuid();
        };
    }
}

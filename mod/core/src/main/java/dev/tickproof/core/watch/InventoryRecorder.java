package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.World;
import dev.tickproof.core.view.Views;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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
    /** Changes whose new block may be a container; its block entity does not exist yet when the hook fires. */
    private final Map<BlockPos, Link> replaced = new LinkedHashMap<>();

    private final ContainerCauses containers = new ContainerCauses();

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
        containers.forget(entity.uuid());
    }

    void blockChanged(BlockPos pos, String from, String to, Link change) {
        if (!Views.blockOf(from).equals(Views.blockOf(to))) {
            containers.forget(pos);
            if (watch.logsBlock(pos)) {
                blocks.remove(pos);
                replaced.put(pos, change);
            }
        }
    }

    boolean watches(Holder holder) {
        return keys(holder).stream().anyMatch(key -> inventoryOf(key) != null);
    }

    Link filledBy(BlockPos pos) {
        return containers.filledBy(pos);
    }

    Link causeOfTransfer(Holder from, Holder to, Link ready, long now) {
        return containers.ofTransfer(keys(from), keys(to), ready, now);
    }

    void transferred(Holder from, Holder to, Link transfer) {
        List<Object> source = keys(from);
        List<Object> target = keys(to);
        for (List<Object> end : List.of(source, target)) {
            for (Object key : end) {
                if (inventoryOf(key) instanceof Inventory inventory) {
                    inventory.transfer = transfer;
                }
            }
        }
        containers.transferred(source, target, transfer);
    }

    /** Notes a direct edit that may have changed the items of a container. */
    void edited(BlockPos pos, Link edit) {
        if (world.inventoryStamp(pos) != 0) {
            containers.drained(pos, edit);
            if (!blocks.containsKey(pos)) {
                containers.filled(pos, edit);
            }
        }
    }

    /** Notes that a dropped item has become another, which a hopper may have been waiting for. */
    void itemEdited(GameEntity item, Link edit) {
        containers.filled(item.uuid(), edit);
    }

    /** Notes a block that was placed directly. If it is a container, a hopper may have been waiting for one. */
    void placed(BlockPos pos, Link change) {
        if (world.inventoryStamp(pos) != 0) {
            edited(pos, change);
            containers.opened(pos);
        }
    }

    /** Logs every change, and returns the cells that had one. A change that no transfer explains gets this cause. */
    Set<BlockPos> compareAll(Link cause) {
        replaced.keySet().forEach(this::watchIfContainer);
        replaced.clear();
        Set<BlockPos> changed = new HashSet<>();
        blocks.forEach((pos, inventory) -> {
            // Reading an unloaded block would load its chunk, and so change the game.
            if (world.isChunkTicking(pos.chunk()) && compare(pos, inventory, cause)) {
                changed.add(pos);
            }
        });
        entities.forEach((uuid, inventory) -> compare(uuid, inventory, cause));
        return changed;
    }

    /** Logs what new containers came with, as a dispensed shulker box does, as effects of their placing. */
    void compareNewBlocks() {
        replaced.forEach((pos, change) -> {
            watchIfContainer(pos);
            compareBlock(pos, change);
        });
        replaced.clear();
    }

    void compareBlock(BlockPos pos, Link cause) {
        Inventory inventory = blocks.get(pos);
        if (inventory != null) {
            compare(pos, inventory, cause);
        }
    }

    private void watchIfContainer(BlockPos pos) {
        if (world.inventoryStamp(pos) != 0) {
            blocks.put(pos, Inventory.of(world, pos));
        }
    }

    private boolean compare(Object key, Inventory inventory, Link otherwise) {
        Link transfer = inventory.transfer;
        inventory.transfer = null;
        if (!(inventory.takeChange().orElse(null) instanceof ItemChange change)) {
            return false;
        }
        Link event = causes.logged(
                EventType.INVENTORY_CHANGE, transfer == null ? otherwise : transfer, inventory.describe(change));
        if (transfer == null && change.adds()) {
            containers.filled(key, event);
        }
        if (transfer == null && change.takes()) {
            containers.drained(key, event);
        }
        if (!inventory.hasEmptySlot(change.before()) && change.freesSlot() && !otherHalfHasEmptySlot(key)) {
            containers.opened(key);
        }
        return true;
    }

    private boolean otherHalfHasEmptySlot(Object key) {
        return key instanceof BlockPos pos
                && blocks.get(otherHalf(pos)) instanceof Inventory other
                && other.hasEmptySlot(other.items());
    }

    private Inventory inventoryOf(Object key) {
        return key instanceof BlockPos ? blocks.get(key) : entities.get(key);
    }

    private List<Object> keys(Holder holder) {
        return switch (holder) {
            case null -> List.of();
            case Holder.Block(BlockPos pos) ->
                otherHalf(pos) instanceof BlockPos other ? List.of(pos, other) : List.of(pos);
            case Holder.Entity(GameEntity entity) -> List.of(entity.uuid());
        };
    }

    /** Returns null unless the block is half of a double chest. */
    private BlockPos otherHalf(BlockPos pos) {
        StateText state = StateText.at(world, pos);
        if (!state.has("type", "left") && !state.has("type", "right")) {
            return null;
        }
        Face clockwise = state.facing().clockwise();
        return (state.has("type", "left") ? clockwise : clockwise.opposite()).of(pos);
    }
}

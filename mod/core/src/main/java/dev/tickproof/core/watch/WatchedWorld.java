package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import java.util.function.LongSupplier;

/** The recorders of the watched dimension, and the rules that span more than one of them. */
final class WatchedWorld {
    final World world;
    final Watch watch;
    final BlockRecorder blocks;
    final BlockCauses pending;
    final EntityRecorder entities;

    private final Causes causes;
    private final LongSupplier gameTime;
    private final InventoryRecorder inventories;
    private final BlockEditRecorder edits;
    private final RecentChanges recent = new RecentChanges();
    private Transfer transfer;
    /** The last transfer of the block that is ticking. A hopper tells its comparators of one only afterwards. */
    private Link moved;

    private record Transfer(Holder from, Holder to, Link link) {}

    WatchedWorld(World world, Watch watch, Causes causes, LongSupplier gameTime) {
        this.world = world;
        this.watch = watch;
        this.causes = causes;
        this.gameTime = gameTime;
        pending = new BlockCauses(world, causes);
        blocks = new BlockRecorder(world, watch, causes, pending);
        edits = new BlockEditRecorder(world, watch, causes);
        inventories = new InventoryRecorder(world, watch, causes);
        entities = new EntityRecorder(world, watch, causes, recent, pending, inventories);
    }

    void blockChanged(BlockPos pos, String from, String to) {
        Link change = blocks.changed(pos, from, to);
        recent.add(pos, change);
        edits.blockChanged(pos, from, to, change);
        inventories.blockChanged(pos, from, to, change);
    }

    void blockDataChanged(BlockPos pos) {
        pending.touch(pos);
        edits.dataChanged(pos);
    }

    /** Also compares the block's items before and after, since a dropper that faces air drops one with no transfer. */
    void enterBlockTick(BlockPos pos, long now) {
        inventories.compareBlock(pos, null);
        Link tick = blocks.tickRuns(pos, now);
        causes.enter(tick, () -> {
            inventories.compareBlock(pos, tick);
            inventories.compareNewBlocks();
        });
        // A comparator's output can change while its state stays the same.
        pending.touch(pos);
    }

    /** A block that works on its items does so because of what last changed it or filled it. */
    void enterBlockEntityTick(BlockPos pos) {
        // Read now: a moving block's entry is gone once it lands, and its neighbours react after that.
        Link activation = pending.activatedBy(pos);
        if (!BlockCauses.usesItems(world.blockState(pos))) {
            moved = null;
            causes.enter(() -> moved == null ? activation : moved);
            return;
        }
        inventories.compareBlock(pos, null);
        Link cause = Link.newer(activation, inventories.filledBy(pos));
        causes.enter(cause, () -> inventories.compareBlock(pos, cause));
    }

    /** A transfer's cause is the newest of: the current cause, what moved either end, and what their items allow. */
    void enterTransfer(Holder from, Holder to) {
        Link earlier = moved;
        moved = null; // A hopper's push is no cause of its pull.
        Link ready = Link.newer(causes.current(), Link.newer(movedBy(from), movedBy(to)));
        Link cause = inventories.causeOfTransfer(from, to, ready, gameTime.getAsLong());
        Link link = causes.deferred(
                EventType.ITEM_TRANSFER, cause, () -> Json.object("from", describe(from), "to", describe(to)));
        transfer = new Transfer(from, to, link);
        causes.enter(link, () -> transfer = null);
        moved = earlier;
    }

    void itemsMoved() {
        if (transfer != null) {
            if (inventories.watches(transfer.from()) || inventories.watches(transfer.to())) {
                causes.logNow(transfer.link());
            }
            inventories.transferred(transfer.from(), transfer.to(), transfer.link());
            moved = transfer.link();
            touch(transfer.from());
            touch(transfer.to());
        }
    }

    /** The cause of what a block does now: the current one, or else what last filled it. */
    Link causeAt(BlockPos pos) {
        return Link.newer(causes.current(), inventories.filledBy(pos));
    }

    /** Logs the changes that have no hook, with this cause. */
    void compare(Link cause) {
        edits.finish(inventories.compareAll(cause), inventories::edited, inventories::placed);
        entities.compare(cause);
        pending.scopeEnded();
    }

    void tickEnded(boolean ran) {
        inventories.compareAll(null);
        entities.tickEnded(ran);
        pending.tickEnded();
        if (ran) {
            recent.tickRan(gameTime.getAsLong());
        }
    }

    private void touch(Holder holder) {
        if (holder instanceof Holder.Block(BlockPos pos)) {
            pending.touch(pos);
        }
    }

    private Link movedBy(Holder holder) {
        return holder instanceof Holder.Entity(GameEntity entity)
                ? entities.movers().of(entity)
                : null;
    }

    private static JsonObject describe(Holder holder) {
        return switch (holder) {
            case null -> null;
            case Holder.Block(BlockPos pos) -> Json.object("pos", pos);
            case Holder.Entity(GameEntity entity) -> Json.object("uuid", entity.uuid());
        };
    }
}

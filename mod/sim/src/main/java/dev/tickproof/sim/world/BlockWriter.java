package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.item.Drops;

/** Sets a block and sends the updates that follow, as the game's {@code Level.setBlock} does. */
final class BlockWriter {
    /** How many shape updates may follow from one another. */
    static final int SHAPE_DEPTH = 512;

    private final Level level;

    BlockWriter(Level level) {
        this.level = level;
    }

    boolean set(BlockPos pos, BlockState state, int flags, int depth) {
        BlockState old = level.getBlock(pos);
        if (old == state || !Level.inBounds(pos)) {
            return false;
        }
        level.grid().set(pos, state);
        level.hooks().blockChanged(level, pos, old.toString(), state.toString());
        level.blockEntities().markChanged();
        level.vibrations().blockChanged(pos, old, state);
        level.randomTicks().blockChanged(pos, old, state);
        removeOld(pos, old, state, flags);
        if (!level.getBlock(pos).is(state.type())) {
            return false;
        }
        if (!UpdateFlags.has(flags, UpdateFlags.NO_ON_PLACE)) {
            Behaviours.of(state).onPlace(level, pos, state, old);
        }
        if (state.type().hasBlockEntity()) {
            level.blockEntities().provide(pos);
        }
        // If onPlace changed the block again, that write has already updated the neighbours.
        if (level.getBlock(pos) == state) {
            updateNeighbors(pos, old, state, flags, depth);
        }
        return true;
    }

    boolean destroy(BlockPos pos, boolean drops, int depth) {
        BlockState state = level.getBlock(pos);
        if (state.isAir()) {
            return false;
        }
        level.vibrations().at(pos);
        if (drops) {
            Drops.ofBlock(level, pos, state);
        }
        return set(pos, state.fluid().block(), UpdateFlags.NORMAL, depth);
    }

    private void removeOld(BlockPos pos, BlockState old, BlockState state, int flags) {
        BlockBehaviour behaviour = Behaviours.of(old);
        boolean replaced = !old.is(state.type());
        if (replaced && old.type().hasBlockEntity() && !behaviour.keepsBlockEntity(old, state)) {
            BlockEntity leaving = level.blockEntities().get(pos);
            if (leaving != null && !UpdateFlags.has(flags, UpdateFlags.NO_SPILL)) {
                leaving.blockRemoved();
            }
            level.blockEntities().remove(pos);
        }
        // The game tells a rail that it was removed even when it only changed state.
        if ((replaced || BaseRailBlock.is(state))
                && UpdateFlags.has(flags, UpdateFlags.NEIGHBOURS | UpdateFlags.BY_PISTON)) {
            behaviour.affectNeighborsAfterRemoval(level, pos, old, UpdateFlags.has(flags, UpdateFlags.BY_PISTON));
        }
    }

    private void updateNeighbors(BlockPos pos, BlockState old, BlockState state, int flags, int depth) {
        NeighborUpdater updates = level.updates();
        if (UpdateFlags.has(flags, UpdateFlags.NEIGHBOURS)) {
            updates.around(pos, old.type());
            if (Behaviours.of(state) instanceof HasAnalogOutput) {
                updates.comparators(pos, state.type());
            }
        }
        if (!UpdateFlags.has(flags, UpdateFlags.NO_SHAPES) && depth > 0) {
            int passedOn = flags & ~(UpdateFlags.NEIGHBOURS | UpdateFlags.NO_DROPS);
            updates.diagonalShapes(pos, old, passedOn, depth - 1);
            updates.shapesAround(pos, state, passedOn, depth - 1);
            updates.diagonalShapes(pos, state, passedOn, depth - 1);
        }
    }
}

package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A plant that breaks one tick after it loses its support, so that a column of them breaks one block a tick. */
interface BreaksNextTick extends BlockBehaviour, Support {
    @Override
    default BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (!holds(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
        return state;
    }

    @Override
    default BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return holds(level, pos, state)
                ? BlockBehaviour.super.getStateForPlacement(level, pos, state, otherHalf)
                : Blocks.AIR;
    }

    @Override
    default void tick(Level level, BlockPos pos, BlockState state) {
        if (!holds(level, pos, state)) {
            level.destroyBlock(pos, true);
        }
    }
}

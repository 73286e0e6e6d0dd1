package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A mob's or player's head, which shows whether it is powered. */
public final class AbstractSkullBlock implements BlockBehaviour {
    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return state.with(POWERED, level.signals().isPowered(pos));
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        level.setBlock(pos, state.with(POWERED, level.signals().isPowered(pos)), UpdateFlags.SHAPES_ONLY);
    }
}

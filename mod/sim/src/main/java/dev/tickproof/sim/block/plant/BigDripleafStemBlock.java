package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Needs soil or more stem below, and more stem or the leaf above. */
final class BigDripleafStemBlock implements BreaksNextTick {
    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        BlockType below = level.getBlock(pos, Direction.DOWN).type();
        BlockType above = level.getBlock(pos, Direction.UP).type();
        return (below == state.type() || below.isIn("supports_big_dripleaf"))
                && (above == state.type() || above == BigDripleafBlock.LEAF);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side.isHorizontal() ? state : BreaksNextTick.super.updateShape(level, pos, state, side, neighbour);
    }
}

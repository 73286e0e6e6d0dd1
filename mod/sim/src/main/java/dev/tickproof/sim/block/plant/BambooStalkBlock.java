package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.AGE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Bamboo, which thickens under a thicker stalk, and its sapling, which turns into a stalk under one. */
final class BambooStalkBlock implements BreaksNextTick {
    private static final BlockType STALK = BlockType.of("bamboo");

    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        return level.getBlock(pos, Direction.DOWN).type().isIn("supports_bamboo");
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        boolean underStalk = side == Direction.UP && neighbour.is(STALK);
        if (!state.is(STALK)) {
            return !holds(level, pos, state) ? Blocks.AIR : underStalk ? STALK.defaultState() : state;
        }
        BreaksNextTick.super.updateShape(level, pos, state, side, neighbour);
        return underStalk && neighbour.get(AGE) > state.get(AGE) ? state.cycle(AGE) : state;
    }
}

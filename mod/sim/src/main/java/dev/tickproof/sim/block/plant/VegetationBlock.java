package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A plant that breaks on any shape update once it has no support. */
class VegetationBlock implements BlockBehaviour {
    private final Support support;

    VegetationBlock(Support support) {
        this.support = support;
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return support.holds(level, pos, state) ? state : Blocks.AIR;
    }
}

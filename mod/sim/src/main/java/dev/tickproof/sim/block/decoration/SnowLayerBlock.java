package dev.tickproof.sim.block.decoration;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** Lies on a full face. As a support it is one layer higher than it is for entities. */
final class SnowLayerBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        boolean holds = below.type().isIn("support_override_snow_layer")
                || (below.is(state.type()) ? below.outline() : below.collision())
                        .isSturdy(Direction.UP, SupportType.FULL);
        return holds && !below.type().isIn("cannot_support_snow_layer") ? state : Blocks.AIR;
    }

    @Override
    public Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return state.outline();
    }
}

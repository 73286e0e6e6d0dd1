package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Live coral. There is no water here, so it dies 60 to 99 ticks after a shape update. */
final class CoralBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        level.scheduledTicks().schedule(pos, state.type(), level.random().nextInt(60, 100));
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, BlockState.parse("dead_" + state.type().name()), UpdateFlags.SHAPES_ONLY);
    }
}

package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.FallingBlock;
import dev.tickproof.sim.world.Level;

/** Sand, gravel and concrete powder, which fall two ticks after they could. */
public final class Sand implements Behaviour {
    private static final int DELAY = 2;

    /** Whether a falling block passes through this one. */
    public static boolean givesWay(BlockState state) {
        return state.type().isReplaceable();
    }

    @Override
    public void placed(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.scheduledTicks().book(pos, state.type(), DELAY);
    }

    @Override
    public BlockState reshape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        level.scheduledTicks().book(pos, state.type(), DELAY);
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (givesWay(level.getBlock(pos, Direction.DOWN))) {
            Entity falling = FallingBlock.from(level, pos, state);
            level.removeBlock(pos);
            level.population().add(falling, false);
        }
    }
}

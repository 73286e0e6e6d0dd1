package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.FallingBlockEntity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Sand, gravel and concrete powder, which start to fall two ticks after losing their support. */
public class FallingBlock implements BlockBehaviour {
    private static final int DELAY = 2;

    /** Whether a falling block passes through this one. */
    public static boolean isFree(BlockState state) {
        return state.type().isReplaceable();
    }

    /** Turns the block in a cell into a falling one. */
    public static void fall(Level level, BlockPos pos, BlockState state) {
        Entity falling = FallingBlockEntity.from(level, pos, state);
        level.setBlock(pos, state.fluid().block(), UpdateFlags.NORMAL);
        level.entityManager().add(falling, false);
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.scheduledTicks().schedule(pos, state.type(), delay());
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        level.scheduledTicks().schedule(pos, state.type(), delay());
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (isFree(level.getBlock(pos, Direction.DOWN))) {
            fall(level, pos, state);
        }
    }

    /** How many ticks it waits before it falls. */
    protected int delay() {
        return DELAY;
    }
}

package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A block of live coral. Away from water, it dies 60 to 99 ticks after a shape update. */
public class CoralBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        scheduleDeath(level, pos, state);
        return state;
    }

    @Override
    public final void tick(Level level, BlockPos pos, BlockState state) {
        if (isDying(level, pos, state)) {
            level.setBlock(
                    pos,
                    BlockState.parse("dead_" + state.type().name()).with(state.properties()),
                    UpdateFlags.SHAPES_ONLY);
        }
    }

    static void scheduleDeath(Level level, BlockPos pos, BlockState state) {
        if (isDying(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), level.random().nextInt(60, 100));
        }
    }

    private static boolean isDying(Level level, BlockPos pos, BlockState state) {
        return !state.type().name().startsWith("dead_")
                && !state.isWaterlogged()
                && Direction.ALL.stream()
                        .noneMatch(side -> level.getBlock(pos, side).fluid().isWater());
    }
}

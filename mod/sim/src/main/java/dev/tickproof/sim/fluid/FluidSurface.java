package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** How high a fluid stands and which way it runs: the game's {@code FlowingFluid.getHeight} and {@code getFlow}. */
public final class FluidSurface {
    private static final double FALL = -6;

    private FluidSurface() {}

    /** The height of the fluid in a cell that holds one, from 0 to 1. */
    public static float height(Level level, BlockPos pos) {
        FluidState fluid = level.getFluid(pos);
        return level.getBlock(pos, Direction.UP).fluid().isSame(fluid) ? 1 : fluid.ownHeight();
    }

    /** The direction of the current in a cell that holds a fluid, with length 1, or zero where it is still. */
    public static Vec3 flow(Level level, BlockPos pos) {
        FluidState fluid = level.getFluid(pos);
        Vec3 flow = Vec3.ZERO;
        for (Direction side : Direction.HORIZONTAL) {
            flow = flow.add(side.times(drop(level, fluid, side.of(pos))));
        }
        if (fluid.falling()
                && Direction.HORIZONTAL.stream()
                        .anyMatch(side -> isSolidFace(level, fluid, side.of(pos), side)
                                || isSolidFace(level, fluid, Direction.UP.of(side.of(pos)), side))) {
            flow = GameMath.normalize(flow).add(0, FALL, 0);
        }
        return GameMath.normalize(flow);
    }

    /** How much lower the same fluid stands in a neighbouring cell, or below it. */
    private static float drop(Level level, FluidState fluid, BlockPos neighbour) {
        BlockState state = level.getBlock(neighbour);
        if (state.fluid().isSame(fluid)) {
            return fluid.ownHeight() - state.fluid().ownHeight();
        }
        FluidState below = level.getBlock(neighbour, Direction.DOWN).fluid();
        return state.fluid().isEmpty() && !state.blocksMotion() && below.isSame(fluid)
                ? fluid.ownHeight() - (below.ownHeight() - FluidState.WATER.ownHeight())
                : 0;
    }

    private static boolean isSolidFace(Level level, FluidState fluid, BlockPos pos, Direction side) {
        BlockState state = level.getBlock(pos);
        String name = state.type().name();
        return !state.fluid().isSame(fluid)
                && !name.equals("ice")
                && !name.equals("frosted_ice")
                && level.isSturdy(pos, side, SupportType.FULL);
    }
}

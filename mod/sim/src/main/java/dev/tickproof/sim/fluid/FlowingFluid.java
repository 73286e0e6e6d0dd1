package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.EnumMap;
import java.util.Map;

/** How a fluid settles and spreads in its scheduled tick. */
public abstract sealed class FlowingFluid permits WaterFluid, LavaFluid {
    private final FluidState source;
    private final int tickDelay;
    private final int dropOff;
    private final int slopeFindDistance;

    /**
     * @param dropOff the amount that it loses with each cell that it flows sideways
     * @param slopeFindDistance how far beyond its neighbours it looks for a way down
     */
    FlowingFluid(FluidState source, int tickDelay, int dropOff, int slopeFindDistance) {
        this.source = source;
        this.tickDelay = tickDelay;
        this.dropOff = dropOff;
        this.slopeFindDistance = slopeFindDistance;
    }

    /** The rules of a fluid that is not empty. */
    public static FlowingFluid of(Fluid type) {
        return type.source() == Fluid.WATER ? WaterFluid.INSTANCE : LavaFluid.INSTANCE;
    }

    /** Schedules a fluid's next tick in a cell, unless one is pending. */
    static void schedule(Level level, BlockPos pos, Fluid type) {
        level.fluidTicks().schedule(pos, type, of(type).tickDelay);
    }

    /** Takes the level that its neighbours give it, and then spreads. */
    public final void tick(Level level, BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (!state.fluid().isSource()) {
            FluidState next = newLiquid(level, pos, state);
            if (!next.equals(state.fluid())) {
                state = next.block();
                level.setBlock(pos, state, UpdateFlags.NORMAL);
            }
        }
        if (!state.isAir()) {
            spread(level, pos, state);
        }
    }

    /** Whether two sources make a third between them. */
    abstract boolean canConvertToSource(Level level);

    /** Whether this fluid, which is in a cell, gives way to one that arrives in the given direction. */
    abstract boolean canBeReplacedWith(Level level, BlockPos pos, FluidState other, Direction way);

    /** Called before it washes a block away. */
    void beforeDestroyingBlock(Level level, BlockPos pos, BlockState state) {}

    void spreadTo(Level level, BlockPos pos, Direction way, FluidState fluid) {
        BlockState state = level.getBlock(pos);
        if (Waterlogging.isContainer(state)) {
            Waterlogging.placeLiquid(level, pos, state, fluid);
        } else {
            beforeDestroyingBlock(level, pos, state);
            level.setBlock(pos, fluid.block(), UpdateFlags.NORMAL);
        }
    }

    /** Whether it could flow from a cell to the one beside it, if that were willing to hold a flow. */
    final boolean canMaybePassThrough(Level level, BlockPos from, BlockState state, Direction way) {
        BlockState target = level.getBlock(from, way);
        return !isSource(target)
                && FluidBarriers.canHoldAnyFluid(target)
                && FluidBarriers.canPassThroughWall(level, from, state, way);
    }

    /** Whether it could flow down from a cell, or has already. */
    final boolean isHole(Level level, BlockPos pos, BlockState state) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        return FluidBarriers.canPassThroughWall(level, pos, state, Direction.DOWN)
                && (below.fluid().isSame(source)
                        || (FluidBarriers.canHoldAnyFluid(below) && !Waterlogging.isContainer(below)));
    }

    private void spread(Level level, BlockPos pos, BlockState state) {
        FluidState down = arriving(level, pos, state, Direction.DOWN);
        if (down != null && givesWay(level, Direction.DOWN.of(pos), down, Direction.DOWN)) {
            spreadTo(level, Direction.DOWN.of(pos), Direction.DOWN, down);
            if (Direction.HORIZONTAL.stream()
                            .filter(side -> isSource(level.getBlock(pos, side)))
                            .count()
                    >= 3) {
                spreadToSides(level, pos, state);
            }
        } else if (state.fluid().isSource() || !isHole(level, pos, state)) {
            spreadToSides(level, pos, state);
        }
    }

    /** Flows to the sides from which a way down is nearest, or to all if there is none within reach. */
    private void spreadToSides(Level level, BlockPos pos, BlockState state) {
        if (state.fluid().amount() <= dropOff) {
            return;
        }
        SlopeSearch slopes = new SlopeSearch(this, level, slopeFindDistance);
        Map<Direction, FluidState> chosen = new EnumMap<>(Direction.class);
        int nearest = SlopeSearch.NONE;
        for (Direction way : Direction.HORIZONTAL) {
            FluidState fluid = arriving(level, pos, state, way);
            if (fluid == null) {
                continue;
            }
            int distance = slopes.distance(way.of(pos), way);
            if (distance < nearest) {
                chosen.clear();
                nearest = distance;
            }
            if (distance == nearest && givesWay(level, way.of(pos), fluid, way)) {
                chosen.put(way, fluid);
            }
        }
        chosen.forEach((way, fluid) -> spreadTo(level, way.of(pos), way, fluid));
    }

    /** What the cell on one side would hold if the fluid went there, or null if it cannot. */
    private FluidState arriving(Level level, BlockPos pos, BlockState state, Direction way) {
        if (!canMaybePassThrough(level, pos, state, way)) {
            return null;
        }
        BlockState target = level.getBlock(pos, way);
        FluidState fluid = newLiquid(level, way.of(pos), target);
        return !Waterlogging.isContainer(target) || Waterlogging.canPlaceLiquid(target, fluid) ? fluid : null;
    }

    /** What a cell's neighbours would fill it with. */
    private FluidState newLiquid(Level level, BlockPos pos, BlockState state) {
        int highest = 0;
        int sources = 0;
        for (Direction side : Direction.HORIZONTAL) {
            if (feeds(level, pos, state, side)) {
                FluidState neighbour = level.getBlock(pos, side).fluid();
                sources += neighbour.isSource() ? 1 : 0;
                highest = Math.max(highest, neighbour.amount());
            }
        }
        BlockState below = level.getBlock(pos, Direction.DOWN);
        if (sources >= 2 && canConvertToSource(level) && (below.isSolid() || isSource(below))) {
            return source;
        }
        Fluid flowing = source.type().flowing();
        if (feeds(level, pos, state, Direction.UP)) {
            return new FluidState(flowing, FluidState.FULL, true);
        }
        return highest > dropOff ? new FluidState(flowing, highest - dropOff, false) : FluidState.EMPTY;
    }

    private boolean feeds(Level level, BlockPos pos, BlockState state, Direction side) {
        return level.getBlock(pos, side).fluid().isSame(source)
                && FluidBarriers.canPassThroughWall(level, pos, state, side);
    }

    private boolean isSource(BlockState state) {
        return state.fluid().type() == source.type();
    }

    private static boolean givesWay(Level level, BlockPos pos, FluidState arriving, Direction way) {
        FluidState present = level.getFluid(pos);
        return present.isEmpty() || of(present.type()).canBeReplacedWith(level, pos, arriving, way);
    }
}

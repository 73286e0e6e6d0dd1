package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Looks for the nearest way down: the game's {@code FlowingFluid.getSlopeDistance} and its {@code SpreadContext}. */
final class SlopeSearch {
    /** The distance if there is no way down within reach. */
    static final int NONE = Integer.MAX_VALUE;

    private final FlowingFluid fluid;
    private final Level level;
    private final int reach;

    SlopeSearch(FlowingFluid fluid, Level level, int reach) {
        this.fluid = fluid;
        this.level = level;
        this.reach = reach;
    }

    /** The fewest steps to a hole from a cell that the fluid enters in the given direction. */
    int distance(BlockPos start, Direction entered) {
        if (fluid.isHole(level, start, level.getBlock(start))) {
            return 0;
        }
        // The game tries every path. Going outward ring by ring gives the same length with far fewer steps.
        Set<BlockPos> seen = new HashSet<>(List.of(start, entered.of(start, -1)));
        List<BlockPos> ring = List.of(start);
        for (int steps = 1; steps <= reach; steps++) {
            List<BlockPos> next = new ArrayList<>();
            for (BlockPos pos : ring) {
                for (Direction way : Direction.HORIZONTAL) {
                    if (canPassThrough(pos, way) && seen.add(way.of(pos))) {
                        next.add(way.of(pos));
                    }
                }
            }
            if (next.stream().anyMatch(pos -> fluid.isHole(level, pos, level.getBlock(pos)))) {
                return steps;
            }
            ring = next;
        }
        return NONE;
    }

    private boolean canPassThrough(BlockPos from, Direction way) {
        return fluid.canMaybePassThrough(level, from, level.getBlock(from), way)
                && !Waterlogging.isContainer(level.getBlock(from, way));
    }
}

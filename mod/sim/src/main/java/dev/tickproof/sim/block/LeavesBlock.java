package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Set;

/** Leaves keep count of their distance from a log, which observers can see. They never decay here. */
final class LeavesBlock implements BlockBehaviour {
    private static final Property<Integer> DISTANCE = new Property<>("distance");
    private static final Property<Boolean> PERSISTENT = new Property<>("persistent");
    private static final int FAR = 7;

    private final Set<String> logs =
            GameData.get().blockTag("prevents_nearby_leaf_decay").orElseThrow();

    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return measured(level, pos, state).with(PERSISTENT, true);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (distanceOf(neighbour) != 0 || state.get(DISTANCE) != 1) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, measured(level, pos, state), UpdateFlags.NORMAL);
    }

    @Override
    public Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return Shape.EMPTY;
    }

    private BlockState measured(Level level, BlockPos pos, BlockState state) {
        int distance = FAR;
        for (Direction side : Direction.ALL) {
            distance = Math.min(distance, distanceOf(level.getBlock(pos, side)) + 1);
        }
        return state.with(DISTANCE, distance);
    }

    private int distanceOf(BlockState state) {
        if (state.type().has(DISTANCE)) {
            return state.get(DISTANCE);
        }
        return logs.contains(state.type().id()) ? 0 : FAR;
    }
}

package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Powered and activator rails, which pass power along rails of their own kind. */
public final class PoweredRailBlock extends BaseRailBlock {
    private static final int REACH = 8;

    @Override
    void updateState(Level level, BlockPos pos, BlockState state, BlockType source) {
        RailShape track = RailShape.of(state);
        boolean powered = level.signals().isPowered(pos)
                || findPoweredRailSignal(level, pos, state, track.first(), REACH)
                || findPoweredRailSignal(level, pos, state, track.second(), REACH);
        if (powered != state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, powered), UpdateFlags.NORMAL);
            level.updates().around(Direction.DOWN.of(pos), state.type());
            if (track.isSlope()) {
                level.updates().around(Direction.UP.of(pos), state.type());
            }
        }
    }

    /** Whether powered rails lead from one end of a rail to a source. */
    private static boolean findPoweredRailSignal(Level level, BlockPos pos, BlockState rail, Direction end, int reach) {
        if (reach == 0) {
            return false;
        }
        RailShape track = RailShape.of(rail);
        BlockPos next = track.beyond(pos, end);
        return isSameRailWithPower(level, next, rail.type(), end, reach)
                || (end != track.uphill()
                        && isSameRailWithPower(level, Direction.DOWN.of(next), rail.type(), end, reach));
    }

    private static boolean isSameRailWithPower(Level level, BlockPos pos, BlockType kind, Direction onward, int reach) {
        BlockState state = level.getBlock(pos);
        return state.is(kind)
                && state.get(POWERED)
                && RailShape.of(state).first().axis() == onward.axis()
                && (level.signals().isPowered(pos) || findPoweredRailSignal(level, pos, state, onward, reach - 1));
    }
}

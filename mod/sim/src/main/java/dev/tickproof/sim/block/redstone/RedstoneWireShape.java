package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** The sides on which dust connects: the game's {@code RedStoneWireBlock.getConnectionState} and its helpers. */
final class RedstoneWireShape {
    private static final String NONE = "none";
    private static final String FLAT = "side";
    private static final String CLIMBING = "up";

    private RedstoneWireShape() {}

    static boolean canLieOn(Level level, BlockPos pos) {
        return level.isSturdy(pos, Direction.UP, SupportType.FULL)
                || level.getBlock(pos).is(Blocks.HOPPER);
    }

    static boolean points(BlockState dust, Direction side) {
        return !dust.get(Property.connection(side)).equals(NONE);
    }

    /** The shape for its surroundings. An unconnected dot stays a dot, and dust with one connection becomes a line. */
    static BlockState fit(Level level, BlockPos pos, BlockState dust) {
        BlockState linked = dust;
        for (Direction side : Direction.HORIZONTAL) {
            linked = linked.with(Property.connection(side), link(level, pos, side));
        }
        if (arms(dust) == 0 && arms(linked) == 0) {
            return linked;
        }
        BlockState fitted = linked;
        for (Direction side : Direction.HORIZONTAL) {
            if (!points(linked, side) && !points(linked, side.clockwise()) && !points(linked, side.anticlockwise())) {
                fitted = fitted.with(Property.connection(side), FLAT);
            }
        }
        return fitted;
    }

    /** Whether {@link #fit} would connect it on a side. The game powers blocks by this, not by the stored shape. */
    static boolean wouldPoint(Level level, BlockPos pos, BlockState dust, Direction side) {
        if (links(level, pos, side)) {
            return true;
        }
        boolean straight = !links(level, pos, side.clockwise()) && !links(level, pos, side.anticlockwise());
        return straight && (arms(dust) > 0 || links(level, pos, side.opposite()));
    }

    /** Its shape after a change on one side. The other sides are recomputed if that connection appears or vanishes. */
    static BlockState refit(Level level, BlockPos pos, BlockState dust, Direction side) {
        String link = link(level, pos, side);
        if (link.equals(NONE) != points(dust, side) && arms(dust) < 4) {
            return dust.with(Property.connection(side), link);
        }
        return fit(level, pos, withAllArms(dust, FLAT));
    }

    static BlockState toggle(Level level, BlockPos pos, BlockState dust) {
        return switch (arms(dust)) {
            case 0 -> fit(level, pos, withAllArms(dust, FLAT));
            case 4 -> fit(level, pos, withAllArms(dust, NONE));
            default -> dust;
        };
    }

    private static boolean links(Level level, BlockPos pos, Direction side) {
        return !link(level, pos, side).equals(NONE);
    }

    private static String link(Level level, BlockPos pos, Direction side) {
        BlockPos beside = side.of(pos);
        BlockState state = level.getBlock(beside);
        boolean climbs = isDust(level, Direction.UP.of(beside))
                && !level.getBlock(pos, Direction.UP).conducts()
                && (Behaviours.of(state) instanceof TrapDoorBlock || canLieOn(level, beside));
        if (climbs) {
            return level.isSturdy(beside, side.opposite(), SupportType.FULL) ? CLIMBING : FLAT;
        }
        return shouldConnectTo(state, side) || (!state.conducts() && isDust(level, Direction.DOWN.of(beside)))
                ? FLAT
                : NONE;
    }

    private static boolean shouldConnectTo(BlockState state, Direction side) {
        if (Behaviours.of(state) instanceof RepeaterBlock) {
            return state.get(FACING).axis() == side.axis();
        }
        return Behaviours.of(state) instanceof ObserverBlock ? state.get(FACING) == side : state.isSignalSource();
    }

    private static boolean isDust(Level level, BlockPos pos) {
        return level.getBlock(pos).is(Blocks.REDSTONE_WIRE);
    }

    private static int arms(BlockState dust) {
        int arms = 0;
        for (Direction side : Direction.HORIZONTAL) {
            arms += points(dust, side) ? 1 : 0;
        }
        return arms;
    }

    private static BlockState withAllArms(BlockState dust, String link) {
        BlockState state = dust;
        for (Direction side : Direction.HORIZONTAL) {
            state = state.with(Property.connection(side), link);
        }
        return state;
    }
}

package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;

/** Reads redstone power. A {@code side} always points from the block that reads to the block that is read. */
public final class Signals {
    public static final int MAX = 15;

    private final Level level;

    Signals(Level level) {
        this.level = level;
    }

    /** Full power or none. */
    public static int of(boolean on) {
        return on ? MAX : 0;
    }

    /** The power that a cell gets from the block on one side, which may be passing on strong power. */
    public int from(BlockPos reader, Direction side) {
        return from(reader, side, true);
    }

    /** Whether a cell gets any power from any side. */
    public boolean isPowered(BlockPos pos) {
        return isPoweredExcept(pos, null);
    }

    /** Whether a cell gets any power from the five other sides. */
    public boolean isPoweredExcept(BlockPos pos, Direction ignored) {
        for (Direction side : Direction.ALL) {
            if (side != ignored && from(pos, side) > 0) {
                return true;
            }
        }
        return false;
    }

    /** The most power that a cell gets, leaving out all that comes from dust. */
    public int strongestWithoutDust(BlockPos pos) {
        int strongest = 0;
        for (Direction side : Direction.ALL) {
            strongest = Math.max(strongest, from(pos, side, false));
        }
        return Math.min(strongest, MAX);
    }

    private int from(BlockPos reader, Direction side, boolean withDust) {
        BlockPos pos = side.of(reader);
        BlockState state = level.getBlock(pos);
        int own = emits(state, withDust) ? Behaviours.of(state).power(level, pos, state, side.opposite()) : 0;
        return state.conducts() ? Math.max(own, strongInto(pos, withDust)) : own;
    }

    private int strongInto(BlockPos conductor, boolean withDust) {
        int strongest = 0;
        for (Direction side : Direction.ALL) {
            BlockPos pos = side.of(conductor);
            BlockState state = level.getBlock(pos);
            if (emits(state, withDust)) {
                strongest = Math.max(strongest, Behaviours.of(state).strongPower(level, pos, state, side.opposite()));
            }
        }
        return strongest;
    }

    private static boolean emits(BlockState state, boolean withDust) {
        return state.type().isSignalSource() && (withDust || !state.is(Blocks.REDSTONE_WIRE));
    }
}

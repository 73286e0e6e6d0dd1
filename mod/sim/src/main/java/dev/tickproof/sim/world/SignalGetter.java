package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Signals;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import java.util.OptionalInt;

/** Reads redstone power. A {@code side} always points from the block that reads to the block that is read. */
public final class SignalGetter implements Signals {
    public static final int MAX = 15;

    // Machines spend most of their time here, so these loops use arrays and plain coordinates.
    private static final Direction[] SIDES = Direction.values();

    private final Level level;
    private final BlockGrid grid;

    SignalGetter(Level level) {
        this.level = level;
        grid = level.grid();
    }

    /** 15 if on, and otherwise 0. */
    public static int of(boolean on) {
        return on ? MAX : 0;
    }

    /** The power that a cell gets from the block on one side, which may be passing on strong power. */
    public int from(BlockPos reader, Direction side) {
        return from(reader, side, true);
    }

    @Override
    public int power(BlockPos reader, Face side) {
        return from(reader, Direction.ALL.get(side.ordinal()));
    }

    @Override
    public OptionalInt reading(BlockPos reader, Face side) {
        BlockPos pos = side.of(reader);
        BlockState state = level.getBlock(pos);
        return Behaviours.of(state) instanceof HasAnalogOutput block
                ? OptionalInt.of(block.getAnalogOutputSignal(level, pos, state))
                : OptionalInt.empty();
    }

    @Override
    public boolean conducts(BlockPos pos) {
        return level.getBlock(pos).conducts();
    }

    /** Whether a cell gets any power from any side. */
    public boolean isPowered(BlockPos pos) {
        return isPoweredExcept(pos, null);
    }

    /** Whether a cell gets any power from the five other sides. */
    public boolean isPoweredExcept(BlockPos pos, Direction ignored) {
        for (Direction side : SIDES) {
            if (side != ignored && from(pos, side) > 0) {
                return true;
            }
        }
        return false;
    }

    /** The most power that a cell gets, leaving out all that comes from dust. */
    public int strongestWithoutDust(BlockPos pos) {
        int strongest = 0;
        for (Direction side : SIDES) {
            strongest = Math.max(strongest, from(pos, side, false));
        }
        return Math.min(strongest, MAX);
    }

    private int from(BlockPos reader, Direction side, boolean withDust) {
        int x = reader.x() + side.x();
        int y = reader.y() + side.y();
        int z = reader.z() + side.z();
        BlockState state = grid.get(x, y, z);
        int own = emits(state, withDust)
                ? Behaviours.of(state).power(level, new BlockPos(x, y, z), state, side.opposite())
                : 0;
        return state.conducts() ? Math.max(own, strongInto(x, y, z, withDust)) : own;
    }

    private int strongInto(int x, int y, int z, boolean withDust) {
        int strongest = 0;
        for (Direction side : SIDES) {
            BlockState state = grid.get(x + side.x(), y + side.y(), z + side.z());
            if (emits(state, withDust)) {
                BlockPos pos = new BlockPos(x + side.x(), y + side.y(), z + side.z());
                strongest = Math.max(strongest, Behaviours.of(state).strongPower(level, pos, state, side.opposite()));
            }
        }
        return strongest;
    }

    private static boolean emits(BlockState state, boolean withDust) {
        return state.givesPower() && (withDust || !state.is(Blocks.REDSTONE_WIRE));
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** What repeaters and comparators share. A diode faces its input, and strongly powers the block on its other side. */
abstract class DiodeBlock implements NeedsSupport {
    static boolean is(BlockState state) {
        return Behaviours.of(state) instanceof DiodeBlock;
    }

    /** The power at its back. Dust counts even if it does not point here. */
    static int powerBehind(Level level, BlockPos pos, BlockState state) {
        Direction back = state.get(FACING);
        return Math.max(level.signals().from(pos, back), RedStoneWireBlock.powerOf(level.getBlock(pos, back)));
    }

    /** Whether its output meets the back or side of another diode, which makes it tick earlier. */
    static boolean feedsDiode(Level level, BlockPos pos, BlockState state) {
        Direction front = state.get(FACING).opposite();
        BlockState target = level.getBlock(pos, front);
        return is(target) && target.get(FACING) != front;
    }

    /** The strength of its output while it is on. */
    abstract int output(Level level, BlockPos pos);

    abstract boolean shouldTurnOn(Level level, BlockPos pos, BlockState state);

    /** Schedules a tick if its output no longer matches its inputs. */
    abstract void checkInputs(Level level, BlockPos pos, BlockState state);

    @Override
    public final Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public final boolean holds(Level level, BlockPos support, Direction face) {
        return level.isSturdy(support, face, SupportType.RIGID);
    }

    @Override
    public final void setPlacedBy(Level level, BlockPos pos, BlockState state) {
        if (shouldTurnOn(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
    }

    @Override
    public final void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.updates().output(pos, state.type(), state.get(FACING).opposite());
    }

    @Override
    public final void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston) {
            level.updates().output(pos, state.type(), state.get(FACING).opposite());
        }
    }

    @Override
    public final void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (!level.getBlock(pos).is(state.type())) {
            return;
        }
        if (!isSupported(level, pos, state)) {
            level.destroyBlock(pos, true);
            level.updates().aroundNeighbours(pos, state.type());
        } else if (!level.scheduledTicks().willTickThisTick(pos, state.type())) {
            checkInputs(level, pos, state);
        }
    }

    @Override
    public final int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return state.get(POWERED) && toward.opposite() == state.get(FACING) ? output(level, pos) : 0;
    }

    @Override
    public final int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return power(level, pos, state, toward);
    }
}

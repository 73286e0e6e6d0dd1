package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Delays a signal and stretches short pulses. A powered diode at its side locks it. */
public final class RepeaterBlock extends DiodeBlock {
    private static final Property<Integer> DELAY = new Property<>("delay");
    private static final Property<Boolean> LOCKED = new Property<>("locked");
    private static final int TURNING_ON = -1;
    private static final int TURNING_OFF = -2;
    private static final int FEEDING_DIODE = -3;

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState kept = super.updateShape(level, pos, state, side, neighbour);
        return kept.isAir() || side.axis() == state.get(FACING).axis()
                ? kept
                : state.with(LOCKED, isLocked(level, pos, state));
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (isLocked(level, pos, state)) {
            return;
        }
        boolean input = powerBehind(level, pos, state) > 0;
        if (!state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, true), UpdateFlags.SHAPES_ONLY);
            if (!input) {
                schedule(level, pos, state, TURNING_OFF);
            }
        } else if (!input) {
            level.setBlock(pos, state.with(POWERED, false), UpdateFlags.SHAPES_ONLY);
        }
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return level.setBlock(pos, state.cycle(DELAY), UpdateFlags.NORMAL);
    }

    @Override
    int output(Level level, BlockPos pos) {
        return SignalGetter.MAX;
    }

    @Override
    boolean shouldTurnOn(Level level, BlockPos pos, BlockState state) {
        return powerBehind(level, pos, state) > 0;
    }

    @Override
    void checkInputs(Level level, BlockPos pos, BlockState state) {
        boolean on = state.get(POWERED);
        if (on != powerBehind(level, pos, state) > 0 && !isLocked(level, pos, state)) {
            schedule(level, pos, state, feedsDiode(level, pos, state) ? FEEDING_DIODE : on ? TURNING_OFF : TURNING_ON);
        }
    }

    private static void schedule(Level level, BlockPos pos, BlockState state, int priority) {
        level.scheduledTicks().schedule(pos, state.type(), 2 * state.get(DELAY), priority);
    }

    private static boolean isLocked(Level level, BlockPos pos, BlockState state) {
        Direction side = state.get(FACING).clockwise();
        return isLockedFrom(level, pos, side) || isLockedFrom(level, pos, side.opposite());
    }

    private static boolean isLockedFrom(Level level, BlockPos pos, Direction side) {
        return is(level.getBlock(pos, side)) && level.signals().from(pos, side) > 0;
    }
}

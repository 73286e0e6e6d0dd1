package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Sends a two-tick pulse from its back after a shape update at its front. */
public final class ObserverBlock implements BlockBehaviour {
    private static final int DELAY = 2;

    /** Placing it by hand does not make it pulse. */
    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return state;
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == state.get(FACING) && !state.get(POWERED)) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, state.cycle(POWERED), UpdateFlags.SHAPES_ONLY);
        if (!state.get(POWERED)) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
        updateOutput(level, pos, state);
    }

    /** An observer that is placed powered, with no scheduled tick to turn it off, turns off at once. */
    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())
                && state.get(POWERED)
                && !level.scheduledTicks().hasScheduledTick(pos, state.type())) {
            level.setBlock(pos, state.with(POWERED, false), UpdateFlags.NO_SHAPES);
            updateOutput(level, pos, state);
        }
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (state.get(POWERED) && level.scheduledTicks().hasScheduledTick(pos, state.type())) {
            updateOutput(level, pos, state);
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED) && toward.opposite() == state.get(FACING));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return power(level, pos, state, toward);
    }

    private static void updateOutput(Level level, BlockPos pos, BlockState state) {
        level.updates().output(pos, state.type(), state.get(FACING).opposite());
    }
}

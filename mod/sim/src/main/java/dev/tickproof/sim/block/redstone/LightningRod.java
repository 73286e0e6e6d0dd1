package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Signals;
import dev.tickproof.sim.world.Write;

/** A source that dust bends toward. There is no lightning here, so it is on only if it was placed that way. */
public final class LightningRod implements Behaviour {
    private static final int DURATION = 8;

    @Override
    public void placed(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type()) && state.get(POWERED)) {
            level.scheduledTicks().book(pos, state.type(), DURATION);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, state.with(POWERED, false), Write.NORMAL);
        removed(level, pos, state, false);
    }

    @Override
    public void removed(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (state.get(POWERED)) {
            level.updates().around(state.get(FACING).of(pos, -1), state.type());
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return Signals.of(state.get(POWERED));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return Signals.of(state.get(POWERED) && toward.opposite() == state.get(FACING));
    }
}

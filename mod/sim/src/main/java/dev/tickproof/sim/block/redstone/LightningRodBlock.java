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

/** A signal source that dust connects to. There is no lightning here, so it is on only if it was placed that way. */
public final class LightningRodBlock implements BlockBehaviour {
    private static final int DURATION = 8;

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type()) && state.get(POWERED)) {
            level.scheduledTicks().schedule(pos, state.type(), DURATION);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, state.with(POWERED, false), UpdateFlags.NORMAL);
        affectNeighborsAfterRemoval(level, pos, state, false);
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (state.get(POWERED)) {
            level.updates().around(state.get(FACING).of(pos, -1), state.type());
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED) && toward.opposite() == state.get(FACING));
    }
}

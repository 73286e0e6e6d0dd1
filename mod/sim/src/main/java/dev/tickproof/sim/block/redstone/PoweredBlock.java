package dev.tickproof.sim.block.redstone;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;

/** The block of redstone. It powers its six neighbours, but does not power them strongly. */
public final class PoweredBlock implements BlockBehaviour {
    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.MAX;
    }
}

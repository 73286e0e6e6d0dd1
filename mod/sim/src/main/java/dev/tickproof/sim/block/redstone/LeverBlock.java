package dev.tickproof.sim.block.redstone;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;

/** A switch that stays as it was left. */
public final class LeverBlock extends SwitchBlock {
    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        flip(level, pos, state);
        return true;
    }
}

package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Lights up when clicked or stepped on. It stays lit, since there are no random ticks here. */
final class RedStoneOreBlock implements BlockBehaviour {
    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        attack(level, pos, state);
        return true;
    }

    @Override
    public void attack(Level level, BlockPos pos, BlockState state) {
        level.setBlock(pos, state.with(LIT, true), UpdateFlags.NORMAL);
    }

    @Override
    public void stepOn(Level level, BlockPos pos, BlockState state, Entity entity) {
        attack(level, pos, state);
    }
}

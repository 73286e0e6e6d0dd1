package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;

/** A switch that turns itself off again: a stone one after 20 ticks, a wooden one after 30. */
public final class ButtonBlock extends SwitchBlock {
    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (!state.get(POWERED)) {
            flip(level, pos, state);
            level.scheduledTicks().schedule(pos, state.type(), state.type().isIn("stone_buttons") ? 20 : 30);
        }
        return true;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (state.get(POWERED)) {
            flip(level, pos, state);
        }
    }
}

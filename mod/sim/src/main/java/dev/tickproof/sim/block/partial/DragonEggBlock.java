package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.FallingBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;

/** Falls after five ticks. Its jump to a random place, when it is clicked, is not modelled. */
final class DragonEggBlock extends FallingBlock {
    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        attack(level, pos, state);
        return true;
    }

    @Override
    public void attack(Level level, BlockPos pos, BlockState state) {
        level.notModelled(pos, "a dragon egg would teleport");
    }

    @Override
    protected int delay() {
        return 5;
    }
}

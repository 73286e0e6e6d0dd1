package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/** Slows entities that move over it. Its sticking and bouncing are rules of pistons and of entity movement. */
final class SlimeBlock implements BlockBehaviour {
    @Override
    public void stepOn(Level level, BlockPos pos, BlockState state, Entity entity) {
        double vertical = Math.abs(entity.velocity().y());
        if (vertical < 0.1) {
            double factor = 0.4 + vertical * 0.2;
            entity.setVelocity(entity.velocity().multiply(factor, 1, factor));
        }
    }
}

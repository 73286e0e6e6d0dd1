package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/** A cobweb, which slows the entities inside it. */
final class WebBlock implements BlockBehaviour {
    private static final Vec3 SLOWDOWN = new Vec3(0.25, 0.05f, 0.25);

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        entity.makeStuckInBlock(SLOWDOWN);
    }
}

package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/** Honey slows what falls along its sides. */
final class HoneyBlock implements BlockBehaviour {
    private static final double TOP = 0.9375;
    private static final double HALF_WIDTH = 0.4375;
    private static final double SLIDING_SPEED = -0.05;

    // The game works back from the velocity as if every entity had a mob's gravity and drag.
    private static final double GRAVITY = 0.08;
    private static final double DRAG = 0.98f;

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        Vec3 velocity = entity.velocity();
        double falling = velocity.y() / DRAG + GRAVITY;
        if (!entity.isOnGround() && falling < -GRAVITY && isAlongside(pos, entity)) {
            double factor = falling < -0.13 ? SLIDING_SPEED / falling : 1;
            entity.setVelocity(
                    new Vec3(velocity.x() * factor, (SLIDING_SPEED - GRAVITY) * DRAG, velocity.z() * factor));
            entity.resetFallDistance();
        }
    }

    private static boolean isAlongside(BlockPos pos, Entity entity) {
        Vec3 offset = entity.position().subtract(pos.centre());
        double clear = HALF_WIDTH + entity.kind().width() / 2;
        return entity.position().y() <= pos.y() + TOP - 1e-7
                && Math.max(Math.abs(offset.x()), Math.abs(offset.z())) + 1e-7 > clear;
    }
}

package dev.tickproof.sim.block.decoration;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.FallingBlockEntity;
import dev.tickproof.sim.world.Level;

/** Entities sink through it slowly. */
final class PowderSnowBlock implements BlockBehaviour {
    private static final Vec3 SLOWDOWN = new Vec3(0.9f, 1.5, 0.9f);

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (entity instanceof FallingBlockEntity) {
            level.notModelled(pos, "a falling block would land on powder snow");
        }
        entity.extinguish();
        entity.makeStuckInBlock(SLOWDOWN);
    }
}

package net.minecraft.world.level.block.piston;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;

public class PistonMovingBlockEntity {
    private final Entity touched;

    public PistonMovingBlockEntity(Entity touched) {
        this.touched = touched;
    }

    public void launch() {
        moveCollidedEntities(null, null, 0, this);
    }

    public void shove() {
        moveEntityByPiston(Direction.UP, touched, 0.5, Direction.UP);
    }

    private static void moveCollidedEntities(Level level, BlockPos pos, float progress, PistonMovingBlockEntity block) {
        block.touched.setDeltaMovement(0, 1, 0);
    }

    private static void moveEntityByPiston(Direction push, Entity entity, double distance, Direction motion) {
        entity.snapTo(entity.position().x, entity.position().y + distance, entity.position().z, 0, 0);
    }
}

package net.minecraft.world.phys;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;

/** A miss has no block. */
public record BlockHitResult(Vec3 getLocation, Direction getDirection, BlockPos getBlockPos, boolean inside) {
    public HitResult.Type getType() {
        return getBlockPos == null ? HitResult.Type.MISS : null;
    }

    @Override
    public String toString() {
        return getDirection + " at " + getLocation;
    }
}

package net.minecraft.world.level.levelgen.structure;

import net.minecraft.core.BlockPos;

public record BoundingBox(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    public boolean isInside(BlockPos pos) {
        return pos.equals(new BlockPos(
                Math.clamp(pos.getX(), minX, maxX),
                Math.clamp(pos.getY(), minY, maxY),
                Math.clamp(pos.getZ(), minZ, maxZ)));
    }
}

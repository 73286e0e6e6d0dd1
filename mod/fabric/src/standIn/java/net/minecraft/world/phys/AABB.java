package net.minecraft.world.phys;

import java.util.Optional;
import net.minecraft.core.BlockPos;

public record AABB(BlockPos cell) {
    public Optional<Vec3> clip(Vec3 from, Vec3 to) {
        return from.pointsTo(to).filter(point -> point.cell().equals(cell)).findFirst();
    }
}

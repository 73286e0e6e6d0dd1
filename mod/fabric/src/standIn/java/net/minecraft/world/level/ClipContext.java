package net.minecraft.world.level;

import net.minecraft.world.phys.Vec3;
import net.minecraft.world.phys.shapes.CollisionContext;

public record ClipContext(Vec3 from, Vec3 to, Block blocks, Fluid fluids, CollisionContext context) {
    public enum Block {
        OUTLINE
    }

    public enum Fluid {
        NONE
    }
}

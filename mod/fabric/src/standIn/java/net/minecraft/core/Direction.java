package net.minecraft.core;

import net.minecraft.world.phys.Vec3;

public enum Direction {
    UP(new Vec3(0, 1, 0)),
    NORTH(new Vec3(0, 0, -1)),
    SOUTH(new Vec3(0, 0, 1)),
    WEST(new Vec3(-1, 0, 0)),
    EAST(new Vec3(1, 0, 0));

    private final Vec3 unit;

    Direction(Vec3 unit) {
        this.unit = unit;
    }

    public Vec3 getUnitVec3() {
        return unit;
    }
}

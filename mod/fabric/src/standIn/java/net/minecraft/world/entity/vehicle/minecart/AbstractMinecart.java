package net.minecraft.world.entity.vehicle.minecart;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;

public class AbstractMinecart extends Entity {
    public AbstractMinecart(Level level, String type) {
        super(level, type);
    }

    public void push(Entity other) {
        setDeltaMovement(-1, 0, 0);
        other.setDeltaMovement(1, 0, 0);
    }
}

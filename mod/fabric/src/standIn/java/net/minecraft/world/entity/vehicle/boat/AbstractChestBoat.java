package net.minecraft.world.entity.vehicle.boat;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;

public class AbstractChestBoat extends Entity {
    public AbstractChestBoat(Level level) {
        super(level, "minecraft:oak_chest_boat");
    }

    public void remove(RemovalReason reason) {
        level().journal.add("spilled");
        setRemoved(reason);
    }
}

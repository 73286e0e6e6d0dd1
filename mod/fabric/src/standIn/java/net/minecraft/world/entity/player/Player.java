package net.minecraft.world.entity.player;

import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;

public class Player extends Entity {
    public Player(ServerLevel level) {
        super(level, "minecraft:player");
    }
}

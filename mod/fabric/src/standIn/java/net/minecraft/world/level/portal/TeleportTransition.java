package net.minecraft.world.level.portal;

import java.util.Set;
import net.minecraft.world.entity.Relative;
import net.minecraft.world.phys.Vec3;

public record TeleportTransition(Vec3 position, Set<Relative> relatives) {}

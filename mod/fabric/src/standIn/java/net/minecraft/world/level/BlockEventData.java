package net.minecraft.world.level;

import net.minecraft.core.BlockPos;

public record BlockEventData(BlockPos pos, int paramA, int paramB) {}

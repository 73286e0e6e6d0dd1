package net.minecraft.world.ticks;

import net.minecraft.core.BlockPos;

public record ScheduledTick<T>(T type, BlockPos pos, long triggerTick, long subTickOrder) {}

package dev.tickproof.fabric.mixin.required;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import net.minecraft.world.ticks.LevelChunkTicks;
import net.minecraft.world.ticks.LevelTicks;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.gen.Accessor;

/** Exposes the scheduled ticks of every loaded chunk. */
@Mixin(LevelTicks.class)
public interface LevelTicksAccess {
    @Accessor("allContainers")
    Long2ObjectMap<LevelChunkTicks<?>> tickproof$chunks();
}

package dev.tickproof.fabric.mixin.required;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.BlockEventData;
import net.minecraft.world.level.entity.EntityTickList;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.gen.Accessor;

/** Exposes a level's tick order and its queue of block events. */
@Mixin(ServerLevel.class)
public interface ServerLevelAccess {
    @Accessor("entityTickList")
    EntityTickList tickproof$tickList();

    @Accessor("blockEvents")
    ObjectLinkedOpenHashSet<BlockEventData> tickproof$blockEvents();
}

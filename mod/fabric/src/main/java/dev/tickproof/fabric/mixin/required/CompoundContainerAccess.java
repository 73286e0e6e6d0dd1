package dev.tickproof.fabric.mixin.required;

import net.minecraft.world.CompoundContainer;
import net.minecraft.world.Container;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.gen.Accessor;

/** Exposes the halves of a double chest. */
@Mixin(CompoundContainer.class)
public interface CompoundContainerAccess {
    @Accessor("container1")
    Container tickproof$first();

    @Accessor("container2")
    Container tickproof$second();
}

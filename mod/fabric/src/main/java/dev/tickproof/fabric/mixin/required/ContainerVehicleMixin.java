package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.EntityHooks;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.vehicle.boat.AbstractChestBoat;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecartContainer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Reports a chest cart's or chest boat's removal early, since it drops its items before {@code setRemoved} runs. */
@Mixin({AbstractMinecartContainer.class, AbstractChestBoat.class})
abstract class ContainerVehicleMixin {
    @Inject(method = "remove(Lnet/minecraft/world/entity/Entity$RemovalReason;)V", at = @At("HEAD"))
    private void tickproof$spilling(Entity.RemovalReason reason, CallbackInfo info) {
        EntityHooks.removing((Entity) (Object) this, reason);
    }
}

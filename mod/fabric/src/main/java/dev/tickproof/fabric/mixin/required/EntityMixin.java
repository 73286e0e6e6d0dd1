package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.EntityHooks;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.portal.TeleportTransition;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Reports every removal and teleport before it happens. */
@Mixin(Entity.class)
abstract class EntityMixin {
    @Inject(method = "setRemoved(Lnet/minecraft/world/entity/Entity$RemovalReason;)V", at = @At("HEAD"))
    private void tickproof$removing(Entity.RemovalReason reason, CallbackInfo info) {
        EntityHooks.removing((Entity) (Object) this, reason);
    }

    @Inject(
            method = "teleport(Lnet/minecraft/world/level/portal/TeleportTransition;)"
                    + "Lnet/minecraft/world/entity/Entity;",
            at = @At("HEAD"))
    private void tickproof$teleporting(TeleportTransition transition, CallbackInfoReturnable<Entity> info) {
        EntityHooks.teleporting((Entity) (Object) this, transition);
    }

    @Inject(method = "teleportTo(DDD)V", at = @At("HEAD"))
    private void tickproof$teleportingTo(double x, double y, double z, CallbackInfo info) {
        EntityHooks.teleporting((Entity) (Object) this, x, y, z);
    }
}

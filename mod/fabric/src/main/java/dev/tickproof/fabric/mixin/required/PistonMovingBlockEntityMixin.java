package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import com.llamalad7.mixinextras.injector.wrapoperation.WrapOperation;
import dev.tickproof.fabric.hook.EntityHooks;
import net.minecraft.core.Direction;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.piston.PistonMovingBlockEntity;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Reports when a moving block pushes an entity, or a slime block launches one, which it can do without a push. */
@Mixin(PistonMovingBlockEntity.class)
abstract class PistonMovingBlockEntityMixin {
    @Inject(
            method = "moveEntityByPiston(Lnet/minecraft/core/Direction;Lnet/minecraft/world/entity/Entity;D"
                    + "Lnet/minecraft/core/Direction;)V",
            at = @At("HEAD"))
    private static void tickproof$pushed(
            Direction push, Entity entity, double distance, Direction motion, CallbackInfo info) {
        EntityHooks.pushed(entity);
    }

    // Carpet redirects this call. A wrapper can share it, where a second redirect could not.
    @WrapOperation(
            method = "moveCollidedEntities(Lnet/minecraft/world/level/Level;Lnet/minecraft/core/BlockPos;F"
                    + "Lnet/minecraft/world/level/block/piston/PistonMovingBlockEntity;)V",
            at = @At(value = "INVOKE", target = "Lnet/minecraft/world/entity/Entity;setDeltaMovement(DDD)V"))
    private static void tickproof$launched(Entity entity, double x, double y, double z, Operation<Void> original) {
        EntityHooks.pushed(entity);
        original.call(entity, x, y, z);
    }
}

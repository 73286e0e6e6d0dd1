package dev.tickproof.fabric.mixin.required;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.EntityHooks;
import dev.tickproof.fabric.hook.Scope;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import org.spongepowered.asm.mixin.Mixin;

/** Opens a scope around each entity's tick. A rider's lies inside its vehicle's. */
@Mixin(ServerLevel.class)
abstract class EntityTickMixin {
    @WrapMethod(method = "tickNonPassenger(Lnet/minecraft/world/entity/Entity;)V")
    private void tickproof$entityTick(Entity entity, Operation<Void> original) {
        try (Scope _ = EntityHooks.enterTick(entity)) {
            original.call(entity);
        }
    }

    @WrapMethod(method = "tickPassenger(Lnet/minecraft/world/entity/Entity;Lnet/minecraft/world/entity/Entity;)V")
    private void tickproof$riderTick(Entity vehicle, Entity rider, Operation<Void> original) {
        try (Scope _ = EntityHooks.enterTick(rider)) {
            original.call(vehicle, rider);
        }
    }
}

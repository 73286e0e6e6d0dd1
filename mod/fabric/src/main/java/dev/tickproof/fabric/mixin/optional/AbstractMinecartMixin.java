package dev.tickproof.fabric.mixin.optional;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.EntityHooks;
import dev.tickproof.fabric.hook.Scope;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecart;
import org.spongepowered.asm.mixin.Mixin;

/** Reports collisions between carts. */
@Mixin(AbstractMinecart.class)
abstract class AbstractMinecartMixin {
    @WrapMethod(method = "push(Lnet/minecraft/world/entity/Entity;)V", require = 0)
    private void tickproof$collide(Entity other, Operation<Void> original) {
        try (Scope _ = EntityHooks.colliding((Entity) (Object) this, other)) {
            original.call(other);
        }
    }
}

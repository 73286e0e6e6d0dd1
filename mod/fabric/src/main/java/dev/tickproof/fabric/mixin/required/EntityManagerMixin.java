package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.EntityHooks;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.entity.EntityAccess;
import net.minecraft.world.level.entity.PersistentEntitySectionManager;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Reports each entity that a level accepts, new or from the save. */
@Mixin(PersistentEntitySectionManager.class)
abstract class EntityManagerMixin {
    @Inject(method = "addEntity(Lnet/minecraft/world/level/entity/EntityAccess;Z)Z", at = @At("RETURN"))
    private void tickproof$added(EntityAccess added, boolean loaded, CallbackInfoReturnable<Boolean> accepted) {
        if (accepted.getReturnValueZ() && added instanceof Entity entity) {
            EntityHooks.added(entity, loaded);
        }
    }
}

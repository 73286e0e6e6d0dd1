package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.BlockHooks;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Reports writes to block entities. Whatever writes one must call this method, or the game would not save it. */
@Mixin(Level.class)
abstract class LevelMixin {
    @Inject(method = "blockEntityChanged(Lnet/minecraft/core/BlockPos;)V", at = @At("HEAD"))
    private void tickproof$blockDataChanged(BlockPos pos, CallbackInfo info) {
        BlockHooks.dataChanged((Level) (Object) this, pos);
    }
}

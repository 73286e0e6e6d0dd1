package dev.tickproof.fabric.mixin.required;

import dev.tickproof.fabric.hook.ServerHooks;
import net.minecraft.server.MinecraftServer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Opens a scope around every server tick, also one that returns early because the server is paused. */
@Mixin(MinecraftServer.class)
abstract class MinecraftServerMixin {
    @Inject(method = "tickServer(Ljava/util/function/BooleanSupplier;)V", at = @At("HEAD"))
    private void tickproof$tickStarted(CallbackInfo info) {
        ServerHooks.tickStarted();
    }

    @Inject(method = "tickServer(Ljava/util/function/BooleanSupplier;)V", at = @At("RETURN"))
    private void tickproof$tickEnded(CallbackInfo info) {
        ServerHooks.tickEnded();
    }
}

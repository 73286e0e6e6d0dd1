package dev.tickproof.fabric.mixin.optional;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.tickproof.fabric.hook.PlayerHooks;
import dev.tickproof.fabric.hook.Scope;
import net.minecraft.server.level.ServerPlayer;
import org.spongepowered.asm.mixin.Final;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Pseudo;
import org.spongepowered.asm.mixin.Shadow;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Follows {@code /player NAME use} from the command that queues it to the later tick in which it acts. */
@Pseudo
@Mixin(targets = "carpet.helpers.EntityPlayerActionPack")
abstract class CarpetActionPackMixin {
    @Shadow
    @Final
    private ServerPlayer player;

    @Inject(
            method = "start(Lcarpet/helpers/EntityPlayerActionPack$ActionType;"
                    + "Lcarpet/helpers/EntityPlayerActionPack$Action;)Lcarpet/helpers/EntityPlayerActionPack;",
            at = @At("HEAD"),
            require = 0)
    private void tickproof$queued(CallbackInfoReturnable<Object> info) {
        PlayerHooks.actionQueued(player);
    }

    @WrapMethod(method = "onUpdate()V", require = 0)
    private void tickproof$act(Operation<Void> original) {
        try (Scope _ = PlayerHooks.enterActions(player)) {
            original.call();
        }
    }
}

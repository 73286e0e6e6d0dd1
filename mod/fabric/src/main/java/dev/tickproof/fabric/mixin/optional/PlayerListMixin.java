package dev.tickproof.fabric.mixin.optional;

import dev.tickproof.fabric.hook.PlayerHooks;
import net.minecraft.network.chat.ChatType;
import net.minecraft.network.chat.PlayerChatMessage;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.players.PlayerList;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Reports a player's chat message as it is broadcast. */
@Mixin(PlayerList.class)
abstract class PlayerListMixin {
    @Inject(
            method = "broadcastChatMessage(Lnet/minecraft/network/chat/PlayerChatMessage;"
                    + "Lnet/minecraft/server/level/ServerPlayer;Lnet/minecraft/network/chat/ChatType$Bound;)V",
            at = @At("HEAD"),
            require = 0)
    private void tickproof$chat(
            PlayerChatMessage message, ServerPlayer sender, ChatType.Bound type, CallbackInfo info) {
        PlayerHooks.chat(sender, message);
    }
}

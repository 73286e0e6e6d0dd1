package dev.tickproof.fabric.hook;

import dev.tickproof.fabric.game.Convert;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.PlayerChatMessage;
import net.minecraft.network.protocol.game.ServerboundPlayerActionPacket.Action;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.phys.BlockHitResult;

/** What players and operators do. */
public final class PlayerHooks {
    private PlayerHooks() {}

    public static Scope enterUse(ServerPlayer player, BlockHitResult hit) {
        return Reporter.enter(
                "enterBlockUse",
                (game, hooks) -> hooks.enterBlockUse(
                        game.view(player.level()), game.actor(player), Convert.toCore(hit.getBlockPos())));
    }

    public static Scope enterBreakAction(ServerPlayer player, BlockPos pos, Action action) {
        if (action != Action.START_DESTROY_BLOCK) {
            return Scope.NONE;
        }
        return Reporter.enter(
                "enterBlockAttack",
                (game, hooks) ->
                        hooks.enterBlockAttack(game.view(player.level()), game.actor(player), Convert.toCore(pos)));
    }

    public static void chat(ServerPlayer sender, PlayerChatMessage message) {
        Reporter.report("chat", (game, hooks) -> hooks.chat(game.actor(sender), message.signedContent()));
    }

    public static void actionQueued(ServerPlayer player) {
        Reporter.report("playerActionQueued", (_, hooks) -> hooks.playerActionQueued(player.getUUID()));
    }

    public static Scope enterActions(ServerPlayer player) {
        return Reporter.enter("enterPlayerActions", (_, hooks) -> hooks.enterPlayerActions(player.getUUID()));
    }
}

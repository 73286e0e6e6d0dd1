package dev.tickproof.fabric.game;

import com.mojang.authlib.GameProfile;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Vec3;
import java.util.List;
import java.util.UUID;
import net.fabricmc.fabric.api.entity.FakePlayer;
import net.minecraft.core.Direction;
import net.minecraft.network.protocol.game.ServerboundPlayerActionPacket.Action;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.phys.BlockHitResult;

/**
 * The fake player through which a level's operators click. It is never added to the level. It has a fixed UUID, under
 * which the game stores statistics and advancements; the hooks report the operator's UUID instead.
 */
final class OperatorPlayer extends FakePlayer {
    private static final UUID RESERVED = UUID.fromString("7469636b-7072-0f6f-8f66-6f70657261a0");

    private Actor operator;

    OperatorPlayer(ServerLevel level) {
        super(level, new GameProfile(RESERVED, "[Tickproof]"));
        // On a creative server a punch would break the block.
        gameMode.changeGameModeForPlayer(GameType.SURVIVAL);
    }

    Actor operator() {
        return operator;
    }

    boolean useAs(Actor actor, BlockPos pos, Face face) {
        actAs(actor, actor.position());
        Direction side = Convert.toGame(face);
        Vec3 point = pos.centre().add(Convert.toCore(side.getUnitVec3()).scale(0.5));
        BlockHitResult hit = new BlockHitResult(Convert.toGame(point), side, Convert.toGame(pos), false);
        try {
            return gameMode.useItemOn(this, level(), ItemStack.EMPTY, InteractionHand.MAIN_HAND, hit)
                    .consumesAction();
        } finally {
            // A flower pot or a bookshelf hands over an item, and the next click needs an empty hand.
            getInventory().clearContent();
        }
    }

    void punchAs(Actor actor, BlockPos pos, Face face) {
        // Core has checked the reach. The game checks it again for a punch, so stand inside the block.
        actAs(actor, pos.centre());
        // Letting go at once leaves no mining progress behind.
        for (Action action : List.of(Action.START_DESTROY_BLOCK, Action.ABORT_DESTROY_BLOCK)) {
            gameMode.handleBlockBreakAction(Convert.toGame(pos), action, Convert.toGame(face), Integer.MAX_VALUE, 0);
        }
    }

    private void actAs(Actor actor, Vec3 feet) {
        operator = actor;
        snapTo(feet.x(), feet.y(), feet.z(), actor.yaw(), actor.pitch());
    }
}

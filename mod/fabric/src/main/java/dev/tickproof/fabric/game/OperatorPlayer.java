package dev.tickproof.fabric.game;

import com.mojang.authlib.GameProfile;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.ItemUse;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.view.Views;
import java.util.OptionalInt;
import java.util.UUID;
import net.fabricmc.fabric.api.entity.FakePlayer;
import net.minecraft.core.Direction;
import net.minecraft.network.protocol.game.ServerboundPlayerActionPacket.Action;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.MenuProvider;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.BlockHitResult;

/**
 * The fake player through which a level's operators click. It is never added to the level. It has a fixed UUID, under
 * which the game stores statistics and advancements; the hooks report the operator's UUID instead.
 */
final class OperatorPlayer extends FakePlayer {
    private static final UUID RESERVED = UUID.fromString("7469636b-7072-0f6f-8f66-6f70657261a0");

    private static final double JUST_INSIDE = 0.49;

    private Actor operator;
    private boolean opensContainer;

    OperatorPlayer(ServerLevel level) {
        super(level, new GameProfile(RESERVED, "[Tickproof]"));
        // On a creative server a punch would break the block.
        gameMode.changeGameModeForPlayer(GameType.SURVIVAL);
    }

    Actor operator() {
        return operator;
    }

    boolean useAs(Actor actor, BlockPos pos, Face face) {
        try {
            return click(actor, pos, face, ItemStack.EMPTY);
        } finally {
            // A flower pot or a bookshelf hands over an item, and the next click needs an empty hand.
            getInventory().clearContent();
        }
    }

    ItemUse useAs(Actor actor, BlockPos pos, Face face, byte[] nbt, ItemStacks stacks) {
        CompoundTag data = Nbt.read(nbt);
        ItemStack stack = stacks.read(data);
        String id = data.getString("id", "");
        setItemInHand(InteractionHand.MAIN_HAND, stack);
        try {
            boolean reacted = click(actor, pos, face, stack)
                    || (id.endsWith("bucket")
                            && !id.endsWith("milk_bucket")
                            && (useBucket(pos, face, stack, JUST_INSIDE) || useBucket(pos, face, stack, 1)));
            return new ItemUse(reacted, stacks.write(getItemInHand(InteractionHand.MAIN_HAND)));
        } finally {
            getInventory().clearContent();
        }
    }

    void punchAs(Actor actor, BlockPos pos, Face face) {
        // Core has checked the reach. The game checks it again for a punch, so stand inside the block.
        actAs(actor, pos.centre());
        var cell = Convert.toGame(pos);
        Direction side = Convert.toGame(face);
        BlockState before = level().getBlockState(cell);
        gameMode.handleBlockBreakAction(cell, Action.START_DESTROY_BLOCK, side, Integer.MAX_VALUE, 0);
        // Letting go at once leaves no mining progress behind. A block that broke at once leaves none either, and the
        // game would warn of a mismatch.
        if (isSameBlock(before, level().getBlockState(cell))) {
            gameMode.handleBlockBreakAction(cell, Action.ABORT_DESTROY_BLOCK, side, Integer.MAX_VALUE, 0);
        }
    }

    /**
     * Making a menu opens its container, and nobody is shown it. The game closes the container five ticks later, when
     * it finds no player looking inside.
     */
    @Override
    public OptionalInt openMenu(MenuProvider provider) {
        if (opensContainer && provider != null) {
            provider.createMenu(0, getInventory(), this);
        }
        return super.openMenu(provider);
    }

    private boolean click(Actor actor, BlockPos pos, Face face, ItemStack stack) {
        // Only these matter to redstone. A shulker box would never close again.
        String block = BlockStates.text(level().getBlockState(Convert.toGame(pos)));
        opensContainer = block.startsWith("minecraft:barrel") || block.startsWith("minecraft:trapped_chest");
        actAs(actor, actor.position());
        BlockHitResult hit = new BlockHitResult(
                Convert.toGame(outward(pos, face, 0.5)), Convert.toGame(face), Convert.toGame(pos), false);
        return gameMode.useItemOn(this, level(), stack, InteractionHand.MAIN_HAND, hit)
                .consumesAction();
    }

    /** A bucket acts on what the player looks at, so look straight at the face from some way out of the cell's centre. */
    private boolean useBucket(BlockPos pos, Face face, ItemStack stack, double distance) {
        Vec3 feet = outward(pos, face, distance).subtract(operator.eye().subtract(operator.position()));
        float yaw = switch (face) {
            case SOUTH -> 180;
            case EAST -> 90;
            case WEST -> -90;
            default -> 0;
        };
        snapTo(feet.x(), feet.y(), feet.z(), yaw, face == Face.UP ? 90 : face == Face.DOWN ? -90 : 0);
        return gameMode.useItem(this, level(), stack, InteractionHand.MAIN_HAND).consumesAction();
    }

    private static Vec3 outward(BlockPos pos, Face face, double distance) {
        return pos.centre()
                .add(Convert.toCore(Convert.toGame(face).getUnitVec3()).scale(distance));
    }

    private static boolean isSameBlock(BlockState a, BlockState b) {
        return Views.blockOf(BlockStates.text(a)).equals(Views.blockOf(BlockStates.text(b)));
    }

    private void actAs(Actor actor, Vec3 feet) {
        operator = actor;
        snapTo(feet.x(), feet.y(), feet.z(), actor.yaw(), actor.pitch());
    }
}

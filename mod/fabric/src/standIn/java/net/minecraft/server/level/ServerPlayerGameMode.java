package net.minecraft.server.level;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.network.protocol.game.ServerboundPlayerActionPacket.Action;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.BlockHitResult;

/**
 * Starts in creative mode. A note block answers clicks, and a flower pot hands over its flower. Stone is placed, a full
 * bucket is emptied, and a torch breaks at once.
 */
public class ServerPlayerGameMode {
    private static final double REACH = 2;

    protected final ServerPlayer player;

    private boolean creative = true;

    ServerPlayerGameMode(ServerPlayer player) {
        this.player = player;
    }

    public boolean changeGameModeForPlayer(GameType mode) {
        creative = mode != GameType.SURVIVAL;
        return true;
    }

    public InteractionResult useItemOn(
            ServerPlayer user, Level level, ItemStack stack, InteractionHand hand, BlockHitResult hit) {
        level.journal.add(
                "use " + hit + " from " + user.position() + (user.getInventory().holdsSomething ? " holding" : ""));
        String block = level.getBlockState(hit.getBlockPos()).text();
        user.getInventory().holdsSomething |= block.contains("potted");
        if (block.contains("barrel") || block.contains("shulker_box")) {
            user.openMenu((_, _, _) -> {
                level.journal.add("open");
                return null;
            });
        }
        if (block.contains("note_block")) {
            ((ServerLevel) level).blockEvent(hit.getBlockPos(), null, 0, 0);
        }
        if (stack.item.equals("minecraft:stone")) {
            user.getItemInHand(hand).count--;
            return () -> true;
        }
        return () -> block.contains("note_block") || block.contains("potted");
    }

    public InteractionResult useItem(ServerPlayer user, Level level, ItemStack stack, InteractionHand hand) {
        level.journal.add(
                "use " + stack.item + " from " + user.position() + " looking " + user.getYRot() + " " + user.getXRot());
        boolean full = !stack.item.equals("minecraft:bucket");
        if (full) {
            user.setItemInHand(hand, new ItemStack("minecraft:bucket", 1));
        }
        return () -> full;
    }

    public void handleBlockBreakAction(BlockPos pos, Action action, Direction side, int maxY, int sequence) {
        if (Math.abs(player.position().z - pos.getZ()) > REACH) {
            return;
        }
        player.level().journal.add(action + " " + side);
        if (creative || player.level().getBlockState(pos).text().contains("torch")) {
            player.level().setBlock(pos, BlockState.AIR, 3);
        }
    }
}

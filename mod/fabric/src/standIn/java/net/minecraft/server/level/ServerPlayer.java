package net.minecraft.server.level;

import com.mojang.authlib.GameProfile;
import java.util.OptionalInt;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.MenuProvider;
import net.minecraft.world.entity.player.Inventory;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.item.ItemStack;

public class ServerPlayer extends Player {
    public final ServerPlayerGameMode gameMode;

    private final String name;
    private final Inventory inventory = new Inventory();

    @SuppressWarnings("this-escape")
    public ServerPlayer(ServerLevel level, GameProfile profile) {
        super(level);
        uuid = profile.id();
        name = profile.name();
        gameMode = new ServerPlayerGameMode(this);
    }

    @Override
    public String getScoreboardName() {
        return name;
    }

    @Override
    public ServerLevel level() {
        return (ServerLevel) super.level();
    }

    public OptionalInt openMenu(MenuProvider provider) {
        return OptionalInt.empty();
    }

    public Inventory getInventory() {
        return inventory;
    }

    public ItemStack getItemInHand(InteractionHand hand) {
        return inventory.hand;
    }

    public void setItemInHand(InteractionHand hand, ItemStack stack) {
        inventory.hand = stack;
    }
}

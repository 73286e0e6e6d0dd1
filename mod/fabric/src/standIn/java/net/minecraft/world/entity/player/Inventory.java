package net.minecraft.world.entity.player;

import net.minecraft.world.item.ItemStack;

public class Inventory {
    public boolean holdsSomething;
    public ItemStack hand = ItemStack.EMPTY;

    public void clearContent() {
        holdsSomething = false;
        hand = ItemStack.EMPTY;
    }
}

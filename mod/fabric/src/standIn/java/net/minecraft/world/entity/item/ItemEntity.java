package net.minecraft.world.entity.item;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

public class ItemEntity extends Entity {
    public final ItemStack stack;

    public ItemEntity(Level level, ItemStack stack) {
        super(level, "minecraft:item");
        this.stack = stack;
    }
}

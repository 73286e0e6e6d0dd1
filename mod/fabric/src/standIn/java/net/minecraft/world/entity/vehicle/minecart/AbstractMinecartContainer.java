package net.minecraft.world.entity.vehicle.minecart;

import net.minecraft.resources.ResourceKey;
import net.minecraft.world.entity.vehicle.ContainerEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

public class AbstractMinecartContainer extends AbstractMinecart implements ContainerEntity {
    public final ItemStack[] slots = {ItemStack.EMPTY, ItemStack.EMPTY};
    public ResourceKey<?> lootTable;

    public AbstractMinecartContainer(Level level) {
        super(level, "minecraft:chest_minecart");
    }

    public void remove(RemovalReason reason) {
        level().journal.add("spilled");
        setRemoved(reason);
    }

    @Override
    public int getContainerSize() {
        return slots.length;
    }

    @Override
    public ItemStack getItem(int slot) {
        lootTable = null;
        return slots[slot];
    }

    @Override
    public ResourceKey<?> getContainerLootTable() {
        return lootTable;
    }
}

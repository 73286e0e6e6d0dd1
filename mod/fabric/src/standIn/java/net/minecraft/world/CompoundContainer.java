package net.minecraft.world;

import net.minecraft.world.item.ItemStack;

public class CompoundContainer implements Container {
    private final Container container1;
    private final Container container2;

    public CompoundContainer(Container first, Container second) {
        container1 = first;
        container2 = second;
    }

    @Override
    public int getContainerSize() {
        return 2;
    }

    @Override
    public ItemStack getItem(int slot) {
        return (slot == 0 ? container1 : container2).getItem(0);
    }
}

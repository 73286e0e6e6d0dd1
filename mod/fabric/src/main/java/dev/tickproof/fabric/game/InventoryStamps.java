package dev.tickproof.fabric.game;

import net.minecraft.resources.ResourceKey;
import net.minecraft.world.Container;
import net.minecraft.world.RandomizableContainer;
import net.minecraft.world.entity.vehicle.ContainerEntity;
import net.minecraft.world.item.ItemStack;

/** Computes a non-zero hash of a container's items, without changing the game. */
final class InventoryStamps {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private InventoryStamps() {}

    static long of(Container container) {
        ResourceKey<?> loot = unopenedLoot(container);
        // Reading a slot would roll the loot table.
        return (loot == null ? hashItems(container) : loot.hashCode()) << 1 | 1;
    }

    static ResourceKey<?> unopenedLoot(Container container) {
        if (container instanceof RandomizableContainer block) {
            return block.getLootTable();
        }
        return container instanceof ContainerEntity vehicle ? vehicle.getContainerLootTable() : null;
    }

    private static long hashItems(Container container) {
        long hash = 0;
        for (int slot = 0; slot < container.getContainerSize(); slot++) {
            ItemStack stack = container.getItem(slot);
            int count = stack.getCount();
            hash = (hash + count) * MIXER;
            hash = (hash + (count == 0 ? 0 : ItemStack.hashItemAndComponents(stack))) * MIXER;
        }
        return hash;
    }
}

package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.Container;
import net.minecraft.world.RandomizableContainer;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;

/** The one container block. Its only slot takes 64 items. */
public class HopperBlockEntity extends BlockEntity implements RandomizableContainer {
    public ItemStack slot = ItemStack.EMPTY;
    public ResourceKey<?> lootTable;

    public HopperBlockEntity(Level level, BlockPos pos) {
        super(level, pos);
    }

    public static ItemStack addItem(Container from, Container to, ItemStack stack, Direction side) {
        if (to instanceof HopperBlockEntity hopper) {
            int moved = Math.min(stack.count, 64 - hopper.slot.count);
            hopper.slot = new ItemStack(stack.item, hopper.slot.count + moved);
            stack.count -= moved;
        }
        return stack;
    }

    public static boolean addItem(Container to, ItemEntity item) {
        return addItem(null, to, item.stack, null).getCount() == 0;
    }

    @Override
    public int getContainerSize() {
        return 1;
    }

    @Override
    public ItemStack getItem(int index) {
        lootTable = null;
        return slot;
    }

    @Override
    public ResourceKey<?> getLootTable() {
        return lootTable;
    }
}

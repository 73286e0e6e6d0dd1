package net.minecraft.world.item;

public class ItemStack {
    public static final ItemStack EMPTY = new ItemStack("air", 0);

    public final String item;
    public int count;

    public ItemStack(String item, int count) {
        this.item = item;
        this.count = count;
    }

    public static int hashItemAndComponents(ItemStack stack) {
        return stack.item.hashCode();
    }

    public int getCount() {
        return count;
    }
}

package net.minecraft.world.item;

import com.mojang.serialization.Codec;
import dev.tickproof.core.nbt.CompoundTag;
import java.util.Optional;

public class ItemStack {
    public static final Codec<ItemStack> CODEC = new Codec<>() {
        @Override
        public Optional<ItemStack> decode(CompoundTag data) {
            return Optional.of(new ItemStack(data.getString("id", ""), data.getInt("count", 1)))
                    .filter(stack -> stack.item.startsWith("minecraft:"));
        }

        @Override
        public CompoundTag encode(ItemStack stack) {
            return new CompoundTag().putString("id", stack.item).putInt("count", stack.count);
        }
    };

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

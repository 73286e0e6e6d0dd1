package dev.tickproof.sim.item;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** An array of slots, read and written as the game's {@code ContainerHelper} does. */
public final class Inventory {
    private static final AtomicLong STAMPS = new AtomicLong();

    private final ItemStack[] slots;
    private long stamp = STAMPS.incrementAndGet();

    public Inventory(int size) {
        slots = new ItemStack[size];
        Arrays.fill(slots, ItemStack.EMPTY);
    }

    public int size() {
        return slots.length;
    }

    public ItemStack get(int slot) {
        return slots[slot];
    }

    public void set(int slot, ItemStack stack) {
        slots[slot] = stack;
        stamp = STAMPS.incrementAndGet();
    }

    /** A version number that is never 0, is unique among all inventories, and is renewed by every change. */
    public long stamp() {
        return stamp;
    }

    /** Empties it, and returns the stacks that it held. */
    public List<ItemStack> drain() {
        List<ItemStack> stacks =
                Stream.of(slots).filter(stack -> !stack.isEmpty()).toList();
        Arrays.fill(slots, ItemStack.EMPTY);
        stamp = STAMPS.incrementAndGet();
        return stacks;
    }

    /** Reads the {@code Items} of a container's data, or refuses and changes nothing. */
    public void read(CompoundTag container) {
        if (container.contains("LootTable")) {
            throw new GameRefusal("The embedded server does not model LootTable: list the Items instead");
        }
        ItemStack[] read = new ItemStack[slots.length];
        Arrays.fill(read, ItemStack.EMPTY);
        for (CompoundTag item : container.getList("Items").compounds()) {
            int slot = item.getInt("Slot", 0);
            if (slot >= 0 && slot < read.length) {
                read[slot] = ItemStack.fromNbt(item);
            }
        }
        System.arraycopy(read, 0, slots, 0, read.length);
        stamp = STAMPS.incrementAndGet();
    }

    public void write(CompoundTag container) {
        List<CompoundTag> items = new ArrayList<>();
        for (int slot = 0; slot < slots.length; slot++) {
            if (!slots[slot].isEmpty()) {
                items.add(slots[slot].writeTo(new CompoundTag().putByte("Slot", slot)));
            }
        }
        container.put("Items", ListTag.of(items));
    }
}

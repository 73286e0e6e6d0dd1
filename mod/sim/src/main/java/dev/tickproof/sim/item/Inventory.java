package dev.tickproof.sim.item;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An array of slots, read and written as the game's {@code ContainerHelper} does. */
public final class Inventory {
    private static final AtomicLong STAMPS = new AtomicLong();

    private final ItemStack[] slots;
    private final Consumer<String> notModelled;
    private CompoundTag loot = new CompoundTag();
    private long stamp = STAMPS.incrementAndGet();

    /** {@code notModelled} reports a missing rule at the place of its holder. */
    public Inventory(int size, Consumer<String> notModelled) {
        this.notModelled = notModelled;
        slots = new ItemStack[size];
        Arrays.fill(slots, ItemStack.EMPTY);
    }

    public int size() {
        return slots.length;
    }

    public ItemStack get(int slot) {
        unpackLootTable();
        return slots[slot];
    }

    /** What a slot holds, without the look inside that would unpack a loot table. */
    public ItemStack stored(int slot) {
        return slots[slot];
    }

    /** The game fills a container from its loot table when anything first looks inside. Here it stays empty. */
    public void unpackLootTable() {
        if (!loot.isEmpty()) {
            notModelled.accept("a loot table would be unpacked");
        }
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
        unpackLootTable();
        List<ItemStack> stacks =
                Stream.of(slots).filter(stack -> !stack.isEmpty()).toList();
        Arrays.fill(slots, ItemStack.EMPTY);
        stamp = STAMPS.incrementAndGet();
        return stacks;
    }

    /** Reads the {@code Items} of a container's data, or refuses and changes nothing. */
    public void read(CompoundTag container) {
        ItemStack[] read = new ItemStack[slots.length];
        Arrays.fill(read, ItemStack.EMPTY);
        for (CompoundTag item : container.getList("Items").compounds()) {
            int slot = item.getInt("Slot", 0);
            if (slot >= 0 && slot < read.length) {
                read[slot] = ItemStack.fromNbt(item);
            }
        }
        loot = new CompoundTag();
        if (container.contains("LootTable")) {
            Stream.of("LootTable", "LootTableSeed")
                    .filter(container::contains)
                    .forEach(key -> loot.put(key, container.get(key).copy()));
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
        container.merge(loot).put("Items", ListTag.of(items));
    }
}

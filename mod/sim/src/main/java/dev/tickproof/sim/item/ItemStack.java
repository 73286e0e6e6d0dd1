package dev.tickproof.sim.item;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Tag.StringTag;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.Ids;
import dev.tickproof.sim.data.ItemType;

/** An immutable stack of items. An empty slot holds {@link #EMPTY}. */
public record ItemStack(ItemType item, int count, CompoundTag components) {
    public static final int MAX_COUNT = 99;
    public static final ItemStack EMPTY = new ItemStack(GameData.get().item("air"), 0, new CompoundTag());

    /** One item, with no components. */
    public static ItemStack of(String id) {
        return new ItemStack(GameData.get().item(id), 1, EMPTY.components);
    }

    /** Reads the game's {@code {id, count, components}}, and refuses an unknown item or an impossible count. */
    public static ItemStack fromNbt(CompoundTag nbt) {
        if (!(nbt.get("id") instanceof StringTag(String id))) {
            throw new GameRefusal("The item " + nbt + " has no id");
        }
        ItemType item = GameData.get().item(id);
        int count = nbt.getInt("count", 1);
        if (count < 1 || count > MAX_COUNT) {
            throw new GameRefusal("The count of " + item.id() + " must be from 1 to " + MAX_COUNT + ", not " + count);
        }
        if (item == EMPTY.item) {
            return EMPTY;
        }
        return new ItemStack(
                item, count, nbt.get("components") instanceof CompoundTag given ? qualified(given) : EMPTY.components);
    }

    /** Reads the stack in a field, which may be missing. */
    public static ItemStack fromField(CompoundTag nbt, String key) {
        return nbt.get(key) instanceof CompoundTag stack && !stack.isEmpty() ? fromNbt(stack) : EMPTY;
    }

    /** Puts it in a field of a compound unless it is empty, and returns that compound. */
    public CompoundTag writeField(CompoundTag nbt, String key) {
        return isEmpty() ? nbt : nbt.put(key, writeTo(new CompoundTag()));
    }

    private static CompoundTag qualified(CompoundTag given) {
        CompoundTag components = new CompoundTag();
        for (String key : given.keys()) {
            components.put(
                    key.startsWith("!") ? "!" + Ids.qualify(key.substring(1)) : Ids.qualify(key),
                    given.get(key).copy());
        }
        return components;
    }

    /** Adds its fields to a compound, and returns that. */
    public CompoundTag writeTo(CompoundTag nbt) {
        nbt.putString("id", item.id()).putInt("count", count);
        return components.isEmpty() ? nbt : nbt.put("components", components.copy());
    }

    /** Its item's id without the namespace. */
    public String name() {
        return item.id().substring(item.id().indexOf(':') + 1);
    }

    /** Whether its item is in a tag that is known to exist. */
    public boolean isIn(String tag) {
        return GameData.get().itemTag(tag).orElseThrow().contains(item.id());
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public ItemStack withCount(int newCount) {
        return newCount == 0 ? EMPTY : new ItemStack(item, newCount, components);
    }

    /** Its maximum stack size. */
    public int limit() {
        return components.isEmpty()
                ? item.maxStackSize()
                : Math.clamp(components.getInt("minecraft:max_stack_size", item.maxStackSize()), 1, MAX_COUNT);
    }

    public boolean isFull() {
        return count >= limit();
    }

    /** Whether the two differ in nothing but their counts. */
    public boolean stacksWith(ItemStack other) {
        return item == other.item && components.equals(other.components);
    }
}

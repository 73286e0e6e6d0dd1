package dev.tickproof.sim.item;

import dev.tickproof.core.game.Holder;
import dev.tickproof.sim.data.Direction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Slots of items, as hoppers, droppers and comparators see them. */
public interface Container {
    int size();

    ItemStack get(int slot);

    /** Changes a slot. Comparators are not updated until {@link #changed}. */
    void set(int slot, ItemStack stack);

    /** The block or entity that audit events name for it. */
    Holder holder();

    /** Tells the comparators that read it. */
    default void changed() {}

    /** Called after a hopper took an item from a slot. The hopper puts it back if it does not fit. */
    default void touched(int slot) {
        changed();
    }

    /** The slots that can be reached through a face, in the order in which they are tried. */
    default IntStream slotsForFace(Direction face) {
        return IntStream.range(0, size());
    }

    default boolean canPlaceItem(int slot, ItemStack stack) {
        return true;
    }

    /** Whether a hopper below may take from a slot. */
    default boolean canTakeItem(Container taker, int slot) {
        return true;
    }

    /** Called when it stops being empty. The source is null for an item entity. */
    default void firstFilledBy(Container source) {}

    default boolean isEmpty() {
        return all(ItemStack::isEmpty);
    }

    default boolean isFull() {
        return all(ItemStack::isFull);
    }

    default boolean all(Predicate<ItemStack> test) {
        for (int slot = 0; slot < size(); slot++) {
            if (!test.test(get(slot))) {
                return false;
            }
        }
        return true;
    }

    /** What a comparator reads. The game adds up 32-bit fractions. */
    default int signal() {
        float fullness = 0;
        for (int slot = 0; slot < size(); slot++) {
            fullness += (float) get(slot).count() / get(slot).limit();
        }
        fullness /= size();
        return fullness > 0 ? Math.min(15, (int) (fullness * 14) + 1) : 0;
    }
}

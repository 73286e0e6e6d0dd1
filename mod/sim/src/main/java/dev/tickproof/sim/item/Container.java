package dev.tickproof.sim.item;

import dev.tickproof.core.game.Holder;
import java.util.function.Predicate;

/** Whatever hoppers, droppers and comparators take for a container. */
public interface Container {
    int size();

    ItemStack get(int slot);

    /** Changes a slot. Nothing hears of it until {@link #changed}. */
    void set(int slot, ItemStack stack);

    /** Which end of a transfer this is. */
    Holder holder();

    /** Tells the comparators that read it. */
    default void changed() {}

    /** After a hopper took an item from a slot, which it may yet put back. */
    default void touched(int slot) {
        changed();
    }

    default boolean accepts(ItemStack stack) {
        return true;
    }

    /** Whether a hopper may take from it. */
    default boolean canTakeItem(Container taker) {
        return true;
    }

    /** After it went from empty to holding something. The source is null for a loose item. */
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

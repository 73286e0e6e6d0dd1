package dev.tickproof.sim.item;

/** A {@link Container} that stores its own {@link Inventory}: a block entity or a cart. The game has no such class. */
public interface InventoryContainer extends Container {
    Inventory inventory();

    @Override
    default int size() {
        return inventory().size();
    }

    @Override
    default ItemStack get(int slot) {
        return inventory().get(slot);
    }

    @Override
    default void set(int slot, ItemStack stack) {
        inventory().set(slot, stack);
    }
}

package dev.tickproof.sim.item;

/** A block entity or a cart whose slots are an inventory of its own. */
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

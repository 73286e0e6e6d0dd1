package dev.tickproof.sim.entity;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.item.Inventory;
import java.util.Arrays;

/** The binary data that an entity with items last gave. Items are most of it, and are read more often than changed. */
final class CachedNbt {
    private byte[] rest;
    private long stamp;
    private byte[] whole;

    /** The same array for as long as nothing changes, so that all who hold it share it. */
    byte[] of(CompoundTag withoutItems, Inventory inventory) {
        byte[] now = Nbt.write(withoutItems);
        if (stamp != inventory.stamp() || !Arrays.equals(now, rest)) {
            CompoundTag items = new CompoundTag();
            inventory.write(items);
            whole = Nbt.union(now, Nbt.write(items));
            rest = now;
            stamp = inventory.stamp();
        }
        return whole;
    }
}

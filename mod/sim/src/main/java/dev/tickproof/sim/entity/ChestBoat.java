package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Holder;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.Inventory;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.world.Level;

/** A boat whose items hoppers can reach. */
final class ChestBoat extends StandingEntity implements InventoryContainer {
    private static final int SLOTS = 27;

    private final Inventory inventory = new Inventory(SLOTS, what -> level.notModelled(cell(), what));

    ChestBoat(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public Inventory inventory() {
        return inventory;
    }

    @Override
    public Holder holder() {
        return new Holder.Entity(this);
    }

    @Override
    void spill() {
        Drops.spill(level, cell(), inventory);
    }

    @Override
    void read(CompoundTag nbt) {
        inventory.read(nbt);
        super.read(nbt);
    }
}

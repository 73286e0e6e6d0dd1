package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.Inventory;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;

/** A cart that holds items. The fuller it is, the sooner it stops. */
class MinecartChest extends Minecart implements InventoryContainer {
    private static final int SLOTS = 27;

    private final Inventory inventory;

    MinecartChest(Level level, EntityType kind) {
        this(level, kind, SLOTS);
    }

    MinecartChest(Level level, EntityType kind, int slots) {
        super(level, kind);
        inventory = new Inventory(slots, what -> level.notModelled(cell(), what));
    }

    @Override
    public final Inventory inventory() {
        return inventory;
    }

    @Override
    public final Holder holder() {
        return new Holder.Entity(this);
    }

    @Override
    final Vec3 applyNaturalSlowdown(Vec3 velocity) {
        float drag = (0.98f + (SignalGetter.MAX - signal()) * 0.001f) * (isInWater() ? WATER_DRAG : 1);
        return velocity.multiply(drag, 0, drag);
    }

    @Override
    final void spill() {
        Drops.spill(level, cell(), inventory);
    }

    @Override
    String defaultName() {
        return "Minecart with Chest";
    }

    @Override
    void read(CompoundTag nbt) {
        inventory.read(nbt);
        super.read(nbt);
    }
}

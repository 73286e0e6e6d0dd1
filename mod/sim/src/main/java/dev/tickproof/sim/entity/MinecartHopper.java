package dev.tickproof.sim.entity;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.world.Level;

/** Collects an item in every tick, unless the last activator rail that it crossed was powered. */
final class MinecartHopper extends MinecartChest {
    private static final int SLOTS = 5;

    private boolean enabled = true;

    MinecartHopper(Level level, EntityType kind) {
        super(level, kind, SLOTS);
    }

    @Override
    void tick() {
        super.tick();
        if (enabled && !isRemoved() && !Transfers.pull(level, this, position().add(0, 0.5, 0), true)) {
            Transfers.collectAny(level, box().grow(0.25, 0, 0.25), this);
        }
    }

    @Override
    void activate(boolean powered) {
        enabled = !powered;
    }

    @Override
    String defaultName() {
        return "Minecart with Hopper";
    }

    @Override
    void read(CompoundTag nbt) {
        super.read(nbt);
        enabled = nbt.getBoolean("Enabled", true);
    }

    @Override
    void write(CompoundTag nbt) {
        super.write(nbt);
        nbt.putBoolean("Enabled", enabled);
    }
}

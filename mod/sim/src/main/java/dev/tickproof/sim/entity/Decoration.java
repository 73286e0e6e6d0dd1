package dev.tickproof.sim.entity;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.world.Level;

/** An entity that never moves by itself, such as a marker or a display. It keeps all its data as given. */
class Decoration extends Entity {
    private CompoundTag kept = new CompoundTag();

    Decoration(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public boolean isPickable() {
        return false;
    }

    @Override
    public boolean isPushedByPistons() {
        return false;
    }

    @Override
    public boolean pressesPlates() {
        return false;
    }

    @Override
    boolean noPhysics() {
        return true;
    }

    @Override
    void tick() {}

    @Override
    String defaultName() {
        return Names.of(type());
    }

    @Override
    void read(CompoundTag nbt) {
        kept = CommonData.others(nbt);
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.merge(kept);
    }
}

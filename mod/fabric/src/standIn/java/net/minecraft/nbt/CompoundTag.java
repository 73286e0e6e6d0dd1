package net.minecraft.nbt;

public record CompoundTag(dev.tickproof.core.nbt.CompoundTag value) {
    public CompoundTag() {
        this(new dev.tickproof.core.nbt.CompoundTag());
    }
}

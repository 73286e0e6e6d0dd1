package net.minecraft.world.level.storage;

import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.ProblemReporter;

public record TagValueInput(CompoundTag tag) implements ValueInput {
    public static ValueInput create(ProblemReporter problems, HolderLookup.Provider registries, CompoundTag tag) {
        return new TagValueInput(tag);
    }
}

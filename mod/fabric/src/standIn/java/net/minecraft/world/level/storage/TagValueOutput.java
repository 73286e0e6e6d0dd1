package net.minecraft.world.level.storage;

import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.ProblemReporter;

public record TagValueOutput(CompoundTag buildResult) implements ValueOutput {
    public static TagValueOutput createWithContext(ProblemReporter problems, HolderLookup.Provider registries) {
        return new TagValueOutput(new CompoundTag());
    }
}

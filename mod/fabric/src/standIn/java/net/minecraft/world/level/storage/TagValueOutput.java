package net.minecraft.world.level.storage;

import com.mojang.serialization.Codec;
import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.ProblemReporter;

public record TagValueOutput(CompoundTag buildResult) implements ValueOutput {
    public static TagValueOutput createWithContext(ProblemReporter problems, HolderLookup.Provider registries) {
        return new TagValueOutput(new CompoundTag());
    }

    public <T> void store(String key, Codec<T> codec, T value) {
        buildResult.value().put(key, codec.encode(value));
    }
}

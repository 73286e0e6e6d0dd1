package net.minecraft.world.level.storage;

import com.mojang.serialization.Codec;
import java.util.Optional;
import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.ProblemReporter;

public record TagValueInput(CompoundTag tag) implements ValueInput {
    public static ValueInput create(ProblemReporter problems, HolderLookup.Provider registries, CompoundTag tag) {
        return new TagValueInput(tag);
    }

    @Override
    public <T> Optional<T> read(String key, Codec<T> codec) {
        return codec.decode(tag.value().getCompound(key));
    }
}

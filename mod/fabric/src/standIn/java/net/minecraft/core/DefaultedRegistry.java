package net.minecraft.core;

import java.util.Optional;
import net.minecraft.resources.Identifier;

public interface DefaultedRegistry<T> extends Registry<T> {
    Optional<T> getOptional(Identifier id);
}

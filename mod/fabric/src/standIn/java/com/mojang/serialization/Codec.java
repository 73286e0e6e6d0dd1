package com.mojang.serialization;

import dev.tickproof.core.nbt.CompoundTag;
import java.util.Optional;

public interface Codec<A> {
    Optional<A> decode(CompoundTag data);

    CompoundTag encode(A value);
}

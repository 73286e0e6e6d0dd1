package dev.tickproof.sim.world;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockStateParser;
import java.util.Map;
import java.util.Optional;

/** A block as a command gives it. The {@code named} properties are kept even if its neighbours call for others. */
public record BlockInput(BlockState state, Map<String, String> named, Optional<CompoundTag> nbt) {
    /** Reads {@code id[key=value,...]}, and refuses a block that is unknown or not modelled. */
    public static BlockInput parse(String text, Optional<CompoundTag> nbt) {
        return new BlockInput(
                Behaviours.requireModelled(BlockState.parse(text)),
                BlockStateParser.parse(text).properties(),
                nbt);
    }
}

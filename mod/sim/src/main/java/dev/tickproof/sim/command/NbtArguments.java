package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import java.util.function.Predicate;

/** NBT arguments: the game's {@code CompoundTagArgument} and {@code NbtPathArgument}. */
final class NbtArguments {
    private NbtArguments() {}

    static CompoundTag compound(CommandReader reader) {
        return reader.readWith(Snbt::parseCompound);
    }

    /** A test that passes for data which holds at least what the argument does. */
    static Predicate<CompoundTag> pattern(CommandReader reader) {
        CompoundTag pattern = compound(reader);
        return data -> NbtPath.matches(pattern, data);
    }

    static NbtPath path(CommandReader reader) {
        return reader.readWith(NbtPath::parse);
    }
}

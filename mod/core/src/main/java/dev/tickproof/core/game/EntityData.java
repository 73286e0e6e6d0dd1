package dev.tickproof.core.game;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import java.util.List;
import java.util.stream.Stream;

/** Reads the entity NBT that is passed to {@link World#build}. */
public final class EntityData {
    private EntityData() {}

    /** The entity's type and then its riders', depth first. */
    public static List<String> types(byte[] nbt) {
        return types(Nbt.read(nbt)).toList();
    }

    private static Stream<String> types(CompoundTag entity) {
        Stream<String> riders =
                entity.getList("Passengers").compounds().stream().flatMap(EntityData::types);
        return Stream.concat(Stream.of(entity.getString("id", "(no id)")), riders);
    }
}

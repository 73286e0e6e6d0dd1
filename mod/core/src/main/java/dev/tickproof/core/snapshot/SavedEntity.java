package dev.tickproof.core.snapshot;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import java.util.Optional;
import java.util.UUID;

/** A copy of an entity's state, which any thread may print or compare. */
record SavedEntity(UUID uuid, String type, Optional<UUID> vehicle, Vec3 position, byte[] nbt) {
    static SavedEntity of(GameEntity entity) {
        return new SavedEntity(
                entity.uuid(), entity.type(), entity.vehicle().map(GameEntity::uuid), entity.position(), entity.nbt());
    }

    /** The data without an {@code id}, which only building needs. */
    CompoundTag data() {
        CompoundTag data = Nbt.read(nbt);
        data.remove("id");
        return data;
    }

    /** The same entity, with data that {@link World#build} takes. */
    SavedEntity buildable() {
        return new SavedEntity(uuid, type, vehicle, position, Nbt.write(data().putString("id", type)));
    }

    /** Prints its line of the file. Position and velocity come from the NBT, so equal NBT gives equal lines. */
    byte[] line() {
        CompoundTag data = data();
        return Lines.of(Json.object(
                "kind",
                "entity",
                "uuid",
                uuid,
                "type",
                type,
                "pos",
                vector(data, "Pos"),
                "vel",
                vector(data, "Motion"),
                "vehicle",
                vehicle,
                "nbt",
                Snbt.canonical(data)));
    }

    static Vec3 vector(CompoundTag data, String key) {
        double[] parts = data.getDoubles(key, 0, 0, 0);
        return new Vec3(parts[0], parts[1], parts[2]);
    }

    @Override
    public String toString() {
        return type + " " + uuid;
    }
}

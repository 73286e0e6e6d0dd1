package net.minecraft.world.entity;

import java.util.Objects;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.Level;

public record EntityType<T>(String name) {
    public static Identifier getKey(EntityType<?> type) {
        return new Identifier(type.name());
    }

    /** As in the game, an unknown entity is null and an unknown rider is left out. */
    public static Entity loadEntityRecursive(
            CompoundTag tag, Level level, EntitySpawnRequest request, EntityProcessor processor) {
        String type = tag.value().getString("id", "unknown");
        if (type.contains("unknown")) {
            return null;
        }
        Entity entity = new Entity(level, type);
        tag.value().getList("Passengers").compounds().stream()
                .map(rider -> loadEntityRecursive(new CompoundTag(rider), level, request, processor))
                .filter(Objects::nonNull)
                .forEach(rider -> rider.startRiding(entity));
        return entity;
    }
}

package dev.tickproof.core.snapshot;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** A vehicle and its riders are saved and built as one, though each has its own place in the tick list. */
final class Riders {
    private Riders() {}

    /** The lowest vehicle under the entity, or the entity itself. */
    static GameEntity root(GameEntity entity) {
        return entity.vehicle().map(Riders::root).orElse(entity);
    }

    /** Builds the entities from their vehicles' data, and returns them in the list's order. None is in the world yet. */
    static List<GameEntity> build(World world, List<SavedEntity> saved) {
        Map<UUID, GameEntity> built = HashMap.newHashMap(saved.size());
        int count = 0;
        for (SavedEntity each : saved) {
            if (each.vehicle().isEmpty()) {
                for (GameEntity entity : buildGroup(world, each)) {
                    built.put(entity.uuid(), entity);
                    count++;
                }
            }
        }
        List<GameEntity> ordered = saved.stream()
                .map(each -> built.get(each.uuid()))
                .filter(Objects::nonNull)
                .toList();
        if (ordered.size() != saved.size() || count != saved.size()) {
            throw new Failure(
                    Fault.CORRUPT_METADATA, "The riders that are listed are not those in their vehicles' NBT.");
        }
        return ordered;
    }

    private static List<GameEntity> buildGroup(World world, SavedEntity vehicle) {
        try {
            return world.build(vehicle.nbt());
        } catch (GameRefusal e) {
            throw new Failure(Fault.SUMMON_REFUSAL, "The game cannot make " + vehicle + ": " + e.getMessage() + ".");
        }
    }
}

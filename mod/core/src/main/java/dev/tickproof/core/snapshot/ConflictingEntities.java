package dev.tickproof.core.snapshot;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Finds the existing entities that a restore would have to remove. */
final class ConflictingEntities {
    private static final double NEAR = 0.75;

    private record TypeInCell(String type, BlockPos cell) {}

    private final Snapshot snapshot;
    private final Set<UUID> uuids;
    private Map<TypeInCell, Set<Vec3>> positionsByCell;

    ConflictingEntities(Snapshot snapshot) {
        this.snapshot = snapshot;
        uuids = new HashSet<>(snapshot.contents().order());
    }

    /** Returns the tick list, followed by any entity that does not tick but has one of the snapshot's UUIDs. */
    List<GameEntity> existing(World world) {
        Map<UUID, GameEntity> all = new LinkedHashMap<>();
        world.entities().forEach(entity -> all.put(entity.uuid(), entity));
        for (UUID uuid : snapshot.contents().order()) {
            all.computeIfAbsent(uuid, _ -> world.entity(uuid).orElse(null));
        }
        return List.copyOf(all.values());
    }

    /**
     * Returns the entities to remove, and fails the restore if the flags do not allow removing all of them.
     *
     * @param replace allows removing entities that match the snapshot's by UUID, or by type and position
     * @param clear allows removing any entity in the snapshot's area
     */
    List<GameEntity> toRemove(List<GameEntity> existing, boolean replace, boolean clear) {
        List<GameEntity> conflicting = existing.stream()
                .filter(entity -> snapshot.scope().holds(entity) || isInSnapshot(entity))
                .toList();
        List<GameEntity> notRemovable = conflicting.stream()
                .filter(entity -> !clear && !(replace && isInSnapshot(entity)))
                .toList();
        if (!notRemovable.isEmpty()) {
            GameEntity first = notRemovable.getFirst();
            throw new Failure(
                    Fault.DUPLICATE_PRE_EXISTING,
                    "Entities in the way: " + notRemovable.size() + ". The first, " + first.type() + " " + first.uuid()
                            + " at " + first.position().cell() + ", " + conflictReason(first) + ".");
        }
        return conflicting;
    }

    private String conflictReason(GameEntity entity) {
        if (uuids.contains(entity.uuid())) {
            return "has a UUID that is in the snapshot";
        }
        return isInSnapshot(entity)
                ? "stands where the snapshot has one of its type"
                : "is in the snapshot's area, but not in the snapshot";
    }

    private boolean isInSnapshot(GameEntity entity) {
        return uuids.contains(entity.uuid()) || matchesByPosition(entity);
    }

    private boolean matchesByPosition(GameEntity entity) {
        Vec3 at = entity.position();
        for (int i = 0; i < 27; i++) {
            TypeInCell key = new TypeInCell(entity.type(), at.cell().offset(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1));
            if (positionsByCell().getOrDefault(key, Set.of()).stream()
                    .anyMatch(other -> other.subtract(at).length() <= NEAR)) {
                return true;
            }
        }
        return false;
    }

    /** The positions of the snapshot's entities, indexed by type and cell so that a match needs no full scan. */
    private Map<TypeInCell, Set<Vec3>> positionsByCell() {
        if (positionsByCell == null) {
            positionsByCell = snapshot.contents().entities().stream()
                    .collect(Collectors.groupingBy(
                            each -> new TypeInCell(each.type(), each.position().cell()),
                            Collectors.mapping(SavedEntity::position, Collectors.toSet())));
        }
        return positionsByCell;
    }
}

package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Plans, applies and undoes the writes of one restore. All of that must happen between the same two ticks. */
final class RestoreTransaction {
    private final World world;
    private final Scope scope;
    private final List<PlacedBlock> blocksBefore;
    private final List<PlacedBlock> blockChanges;
    private final List<GameEntity> existing;
    private final List<GameEntity> toRemove;
    private final List<GameEntity> built;

    /**
     * The entities from the first removed one onwards. The tick list can only be appended to, so an undo must re-add
     * all of these to restore their order.
     */
    private List<SavedEntity> tail = List.of();

    private int added;

    /** Plans the restore, and runs every check that needs no write. Blocks are read only if all chunks are loaded. */
    RestoreTransaction(World world, Snapshot snapshot, Args args) {
        this.world = world;
        scope = snapshot.scope();
        ConflictingEntities conflicts = new ConflictingEntities(snapshot);
        existing = conflicts.existing(world);
        toRemove = conflicts.toRemove(existing, args.flag("replace"), args.flag("clear"));
        blocksBefore = scope.chunks().stream().allMatch(world::isChunkTicking) ? Blocks.read(world, scope) : List.of();
        blockChanges = Blocks.changes(blocksBefore, snapshot.contents().blocks());
        requireStillPistons();
        blockChanges.stream().map(PlacedBlock::state).distinct().forEach(this::requirePlaceable);
        built = Riders.build(world, snapshot.contents().entities());
    }

    JsonObject plan() {
        return Json.object("blocks", blockChanges.size(), "removed", toRemove.size(), "added", built.size());
    }

    void apply() {
        world.place(blockChanges, Placement.SILENT);
        tail = existing.subList(tailStart(), existing.size()).stream()
                .map(SavedEntity::of)
                .toList();
        toRemove.forEach(world::discard);
        for (GameEntity entity : built) {
            if (!world.add(entity)) {
                throw new Failure(
                        Fault.PARTIAL_FAILURE,
                        "After " + added + " of " + built.size() + " entities, the game refused " + entity.type() + " "
                                + entity.uuid() + ". An entity that is not loaded may have its UUID.");
            }
            added++;
        }
    }

    void undo() {
        built.subList(0, added).forEach(world::discard);
        tail.forEach(saved -> world.entity(saved.uuid()).ifPresent(world::discard));
        Riders.build(world, tail.stream().map(SavedEntity::buildable).toList()).forEach(world::add);
        world.place(Blocks.changes(Blocks.read(world, scope), blocksBefore), Placement.SILENT);
    }

    boolean isUndone() {
        return Blocks.changes(Blocks.read(world, scope), blocksBefore).isEmpty()
                && hasOldOrder()
                && tail.stream().allMatch(this::isBack);
    }

    private boolean hasOldOrder() {
        List<UUID> now = world.entities().stream().map(GameEntity::uuid).toList();
        return now.equals(
                existing.stream().map(GameEntity::uuid).limit(now.size()).toList());
    }

    private boolean isBack(SavedEntity saved) {
        return world.entity(saved.uuid())
                .map(SavedEntity::of)
                .filter(now -> now.data().equals(saved.data()))
                .isPresent();
    }

    /**
     * Returns the index of the first removed entity, or an earlier one if that would split a vehicle from its riders.
     */
    private int tailStart() {
        Set<UUID> vehicles = toRemove.stream()
                .map(entity -> Riders.root(entity).uuid())
                .collect(Collectors.toCollection(HashSet::new));
        int start = existing.size();
        for (int i = start - 1; i >= 0; i--) {
            if (vehicles.contains(Riders.root(existing.get(i)).uuid())) {
                existing.subList(i, start)
                        .forEach(entity -> vehicles.add(Riders.root(entity).uuid()));
                start = i;
            }
        }
        return start;
    }

    /** The real game cannot place a moving block, so one that is overwritten could not be put back. */
    private void requireStillPistons() {
        blocksBefore.stream()
                .filter(block -> Blocks.isMoving(block.state()))
                .findFirst()
                .ifPresent(block -> {
                    throw new Failure(Fault.IN_MOTION, "A piston is moving the block at " + block.pos() + ".");
                });
    }

    private void requirePlaceable(String state) {
        try {
            world.resolveBlockState(state);
        } catch (GameRefusal e) {
            throw new Failure(Fault.SUMMON_REFUSAL, "The game cannot place " + state + ": " + e.getMessage() + ".");
        }
    }
}

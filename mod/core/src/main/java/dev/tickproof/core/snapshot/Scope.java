package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Refusal;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a dimension that a snapshot covers: a box, or else whole chunks. */
record Scope(String dimension, Optional<Box> box, Set<ChunkPos> chunks) {
    private static final int MAX_CHUNKS = 256;

    // The overworld's height, which includes that of the game's other dimensions.
    private static final int MIN_Y = -64;
    private static final int MAX_Y = 319;
    private static final long MAX_CELLS = MAX_CHUNKS * 16L * 16 * (MAX_Y - MIN_Y + 1);

    static Scope ofBox(String dimension, Box box) {
        requireSize(box.chunkCount(), box.volume());
        return new Scope(dimension, Optional.of(box), new LinkedHashSet<>(box.chunks()));
    }

    static Scope ofChunks(String dimension, Stream<ChunkPos> chunks) {
        Set<ChunkPos> sorted = chunks.sorted(
                        Comparator.comparingInt(ChunkPos::x).thenComparingInt(ChunkPos::z))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        requireSize(sorted.size(), 0);
        return new Scope(dimension, Optional.empty(), sorted);
    }

    /** Covers the ticking chunks that are forced or hold an entity. */
    static Scope ofDimension(World world) {
        Stream<ChunkPos> inhabited =
                world.entities().stream().map(entity -> entity.position().cell().chunk());
        return ofChunks(
                world.dimension(),
                Stream.concat(world.forcedChunks().stream(), inhabited)
                        .distinct()
                        .filter(world::isChunkTicking));
    }

    List<Box> boxes() {
        return box.map(List::of)
                .orElseGet(() -> chunks.stream().map(Scope::column).toList());
    }

    boolean holds(BlockPos pos) {
        return box.orElseGet(() -> column(pos.chunk())).contains(pos) && chunks.contains(pos.chunk());
    }

    /** A rider counts as being where its vehicle is. Without a box, entities above or below the world count too. */
    boolean holds(GameEntity entity) {
        BlockPos cell = Riders.root(entity).position().cell();
        return box.map(it -> it.contains(cell)).orElseGet(() -> chunks.contains(cell.chunk()));
    }

    List<PendingUpdate> pendingUpdates(World world) {
        return boxes().stream()
                .flatMap(each -> world.pendingUpdates(each).stream())
                .toList();
    }

    JsonObject toJson() {
        return Json.object(
                "dimension", dimension,
                "box", box.map(it -> List.of(it.min(), it.max())),
                "chunks",
                        chunks.stream()
                                .map(chunk -> List.of(chunk.x(), chunk.z()))
                                .toList());
    }

    private static Box column(ChunkPos chunk) {
        BlockPos corner = new BlockPos(chunk.x() << 4, MIN_Y, chunk.z() << 4);
        return new Box(corner, corner.offset(15, MAX_Y - MIN_Y, 15));
    }

    private static void requireSize(long chunks, long cells) {
        if (chunks > MAX_CHUNKS || cells > MAX_CELLS) {
            throw Refusal.badArgument(
                    "A snapshot covers at most " + MAX_CHUNKS + " chunks and " + MAX_CELLS + " cells.",
                    "Pass a smaller box as corner and opposite.");
        }
    }
}

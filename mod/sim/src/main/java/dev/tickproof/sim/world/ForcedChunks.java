package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.ChunkPos;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which chunks are forced, tick blocks (1 away) or are loaded (2 away): the game's {@code DistanceManager}. */
final class ForcedChunks {
    private final Set<ChunkPos> forced = new LinkedHashSet<>();
    private final Map<ChunkPos, Integer> blockTicking = new HashMap<>();
    private final Map<ChunkPos, Integer> loaded = new HashMap<>();

    List<ChunkPos> forced() {
        return List.copyOf(forced);
    }

    boolean isForced(ChunkPos chunk) {
        return forced.contains(chunk);
    }

    boolean ticksBlocksAt(BlockPos pos) {
        return blockTicking.containsKey(pos.chunk());
    }

    boolean isLoaded(ChunkPos chunk) {
        return loaded.containsKey(chunk);
    }

    /** False if nothing changed. */
    boolean setForced(ChunkPos chunk, boolean force) {
        boolean changed = force ? forced.add(chunk) : forced.remove(chunk);
        if (changed) {
            countAround(blockTicking, chunk, 1, force ? 1 : -1);
            countAround(loaded, chunk, 2, force ? 1 : -1);
        }
        return changed;
    }

    private static void countAround(Map<ChunkPos, Integer> counts, ChunkPos centre, int radius, int change) {
        for (int x = centre.x() - radius; x <= centre.x() + radius; x++) {
            for (int z = centre.z() - radius; z <= centre.z() + radius; z++) {
                counts.merge(new ChunkPos(x, z), change, (count, added) -> count + added == 0 ? null : count + added);
            }
        }
    }
}

package dev.tickproof.core.cause;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * Keeps the causes of {@link Delayed} work up to date. An input is read again only after a change near it, and only
 * once the work that made the change is over, because dust passes through values that no block acts on.
 */
public final class InputTracker {
    private final int reach;
    private final Map<ChunkPos, List<Delayed>> byChunk = new HashMap<>();
    private final List<Delayed> stale = new ArrayList<>();

    /** No input may depend on a cell that is more than {@code reach} steps from its block. */
    public InputTracker(int reach) {
        this.reach = reach;
    }

    /** Follows an input until {@link #finish}. It may be null, and the cause then stays as it is. */
    public Delayed begin(BlockPos pos, IntSupplier input, Link cause) {
        Delayed work = new Delayed(pos, input, cause);
        if (input != null) {
            byChunk.computeIfAbsent(pos.chunk(), _ -> new ArrayList<>()).add(work);
            markStale(work, cause);
        }
        return work;
    }

    /** Stops following the work's input, and returns its cause. The work may be null, and its cause is then unknown. */
    public Link finish(Delayed work) {
        if (work == null) {
            return null;
        }
        if (work.input != null) {
            settle();
            byChunk.computeIfPresent(work.pos.chunk(), (_, others) -> {
                others.remove(work);
                return others.isEmpty() ? null : others;
            });
        }
        return work.cause();
    }

    /** Stops following the inputs of all work inside a box. */
    public void clear(Box box) {
        byChunk.values().forEach(all -> all.removeIf(work -> box.contains(work.pos)));
        byChunk.values().removeIf(List::isEmpty);
    }

    /** Notes that a cell's state or contents may have changed. */
    public void touch(BlockPos pos, Link cause) {
        if (byChunk.isEmpty()) {
            return;
        }
        for (int x = (pos.x() - reach) >> 4; x <= (pos.x() + reach) >> 4; x++) {
            for (int z = (pos.z() - reach) >> 4; z <= (pos.z() + reach) >> 4; z++) {
                for (Delayed work : byChunk.getOrDefault(new ChunkPos(x, z), List.of())) {
                    if (work.pos.stepsTo(pos) <= reach) {
                        markStale(work, cause);
                    }
                }
            }
        }
    }

    /** Reads the inputs near all that was touched. Call it whenever a scope ends. */
    public void settle() {
        while (!stale.isEmpty()) {
            stale.removeLast().readInput();
        }
    }

    private void markStale(Delayed work, Link cause) {
        work.touchedBy = cause;
        if (!work.stale) {
            work.stale = true;
            stale.add(work);
        }
    }
}

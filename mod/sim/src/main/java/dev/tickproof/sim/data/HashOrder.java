package dev.tickproof.sim.data;

import dev.tickproof.core.game.BlockPos;
import java.util.Comparator;
import java.util.List;

/** The iteration order of a {@code HashSet<BlockPos>} in the game, on which the order of some updates depends. */
public final class HashOrder {
    private HashOrder() {}

    /** Reorders positions, given in order of insertion, as a hash set of up to twelve would. */
    public static void sort(List<BlockPos> positions) {
        positions.sort(Comparator.comparingInt(HashOrder::bucket));
    }

    /** Which of such a set's 16 buckets a position is in. */
    private static int bucket(BlockPos pos) {
        int hash = (pos.y() + pos.z() * 31) * 31 + pos.x();
        return (hash ^ (hash >>> 16)) & 15;
    }
}

package dev.tickproof.sim.data;

import dev.tickproof.core.game.BlockPos;
import java.util.Comparator;
import java.util.List;

/** The order in which the game's hash sets give back positions. Where it loops over one, machines depend on it. */
public final class HashOrder {
    private HashOrder() {}

    /** Reorders positions, given in order of insertion, as a hash set of up to twelve would. */
    public static void sort(List<BlockPos> positions) {
        positions.sort(Comparator.comparingInt(pos -> {
            int hash = (pos.y() + pos.z() * 31) * 31 + pos.x();
            return (hash ^ (hash >>> 16)) & 15;
        }));
    }
}

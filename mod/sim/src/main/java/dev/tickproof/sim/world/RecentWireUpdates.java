package dev.tickproof.sim.world;

/**
 * A cache of the positions that dust has updated, which the game does not have. Updating one again has no effect until a
 * block changes or a new chain of updates begins, so such repeats are skipped. A cache miss only costs an update.
 */
final class RecentWireUpdates {
    private static final int SLOTS = 512;

    private final int[] cells = new int[3 * SLOTS];
    private final long[] versions = new long[SLOTS];

    /** Whether this is the position's first update in this version of the world. Versions start at 1. */
    boolean isFirst(int x, int y, int z, long version) {
        int slot = (x & 7) << 6 | (y & 7) << 3 | z & 7;
        int cell = 3 * slot;
        if (versions[slot] == version && cells[cell] == x && cells[cell + 1] == y && cells[cell + 2] == z) {
            return false;
        }
        versions[slot] = version;
        cells[cell] = x;
        cells[cell + 1] = y;
        cells[cell + 2] = z;
        return true;
    }
}

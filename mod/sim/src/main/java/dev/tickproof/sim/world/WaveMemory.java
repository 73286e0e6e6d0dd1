package dev.tickproof.sim.world;

/**
 * The cells that dust has updated since a block last changed. Within one chain of updates another such update could have
 * no effect, and the waves of neighbouring dust overlap by half. A cell that is forgotten is only updated again.
 */
final class WaveMemory {
    private static final int SLOTS = 512;

    private final int[] cells = new int[3 * SLOTS];
    private final long[] moments = new long[SLOTS];

    /** Whether it is the cell's first update at this moment, which is a number above 0. */
    boolean isFirst(int x, int y, int z, long moment) {
        int slot = (x & 7) << 6 | (y & 7) << 3 | z & 7;
        int cell = 3 * slot;
        if (moments[slot] == moment && cells[cell] == x && cells[cell + 1] == y && cells[cell + 2] == z) {
            return false;
        }
        moments[slot] = moment;
        cells[cell] = x;
        cells[cell + 1] = y;
        cells[cell + 2] = z;
        return true;
    }
}

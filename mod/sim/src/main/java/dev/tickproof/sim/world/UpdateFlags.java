package dev.tickproof.sim.world;

/** The flags of a block write, with the game's values. */
public final class UpdateFlags {
    /** Sends neighbour updates. */
    public static final int NEIGHBOURS = 1;

    /** Sends shape updates only, which observers still notice. */
    public static final int SHAPES_ONLY = 2;

    /** The ordinary write: neighbour updates, then shape updates. */
    public static final int NORMAL = NEIGHBOURS | SHAPES_ONLY;

    public static final int NO_SHAPES = 16;
    public static final int NO_DROPS = 32;
    public static final int BY_PISTON = 64;

    /** The block entity that is replaced does not react: a container keeps its items to itself. */
    public static final int NO_SPILL = 256;

    public static final int NO_ON_PLACE = 512;

    /** Nothing reacts. */
    public static final int SILENT = NO_SHAPES | NO_DROPS | NO_SPILL | NO_ON_PLACE;

    private UpdateFlags() {}

    static boolean has(int flags, int flag) {
        return (flags & flag) != 0;
    }
}

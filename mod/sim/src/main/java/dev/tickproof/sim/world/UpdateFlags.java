package dev.tickproof.sim.world;

/** The flags of {@link Level#setBlock}, with the values of the game's {@code Block.UPDATE_*} constants. */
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

    /** The replaced block entity has no side effects, so a container does not drop its items. */
    public static final int NO_SPILL = 256;

    public static final int NO_ON_PLACE = 512;

    /** No updates, drops or callbacks at all. */
    public static final int SILENT = NO_SHAPES | NO_DROPS | NO_SPILL | NO_ON_PLACE;

    private UpdateFlags() {}

    static boolean has(int flags, int flag) {
        return (flags & flag) != 0;
    }
}

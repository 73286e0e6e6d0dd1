package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;

/** Packs a section's coordinates into a long. Keys sort as the game's do: by x, z, y, with negative z and y last. */
final class SectionPos {
    private SectionPos() {}

    /** The key for these section coordinates. */
    static long of(int x, int y, int z) {
        return (long) x << 42 | (z & 0x3FFFFFL) << 20 | y & 0xFFFFFL;
    }

    static long containing(BlockPos pos) {
        return of(pos.x() >> 4, pos.y() >> 4, pos.z() >> 4);
    }

    /** The section's lowest cell. */
    static BlockPos corner(long key) {
        return new BlockPos((int) (key >> 42) << 4, (int) (key << 44 >> 44) << 4, (int) (key << 22 >> 42) << 4);
    }
}

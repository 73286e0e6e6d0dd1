package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The block states of a world, in cubes of 16 that exist only where something was put. Nothing here reacts. */
public final class BlockGrid {
    public static final int SECTION_CELLS = 16 * 16 * 16;

    private static final BlockState[] NOTHING = emptySection();

    private final Map<Long, BlockState[]> sections = new HashMap<>();

    // Redstone reads the same few sections over and over, so 4 x 4 x 4 of them are kept at hand.
    private final long[] cachedKeys = new long[64];
    private final BlockState[][] cached = new BlockState[64][];

    public BlockState get(int x, int y, int z) {
        return y < Level.MIN_Y || y > Level.MAX_Y ? Blocks.AIR : section(x >> 4, y >> 4, z >> 4)[index(x, y, z)];
    }

    /** Stores a state in a cell that is in bounds. */
    public void set(BlockPos pos, BlockState state) {
        BlockState[] section = section(pos.x() >> 4, pos.y() >> 4, pos.z() >> 4);
        if (section == NOTHING) {
            section = emptySection();
            sections.put(SectionKey.containing(pos), section);
            Arrays.fill(cached, null);
        }
        section[index(pos.x(), pos.y(), pos.z())] = state;
    }

    /** Visits each section by its lowest cell, with its states in the order of {@link #cellOf}. */
    public void forEachSection(BiConsumer<BlockPos, List<BlockState>> visitor) {
        new TreeMap<>(sections).forEach((key, states) -> visitor.accept(SectionKey.corner(key), List.of(states)));
    }

    /** The cell at an index of a section: x changes fastest, then z, then y. */
    public static BlockPos cellOf(BlockPos corner, int index) {
        return corner.offset(index & 15, index >> 8, index >> 4 & 15);
    }

    private BlockState[] section(int x, int y, int z) {
        long key = SectionKey.of(x, y, z);
        int slot = (x & 3) << 4 | (y & 3) << 2 | z & 3;
        if (cached[slot] == null || cachedKeys[slot] != key) {
            cachedKeys[slot] = key;
            cached[slot] = sections.getOrDefault(key, NOTHING);
        }
        return cached[slot];
    }

    private static int index(int x, int y, int z) {
        return (y & 15) << 8 | (z & 15) << 4 | x & 15;
    }

    private static BlockState[] emptySection() {
        BlockState[] section = new BlockState[SECTION_CELLS];
        Arrays.fill(section, Blocks.AIR);
        return section;
    }
}

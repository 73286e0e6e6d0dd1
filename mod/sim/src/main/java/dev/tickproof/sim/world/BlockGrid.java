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

/** Stores block states in sections of 16 x 16 x 16, like the game's {@code LevelChunkSection}. It sends no updates. */
public final class BlockGrid {
    public static final int SECTION_CELLS = 16 * 16 * 16;

    private static final BlockState[] NOTHING = emptySection();

    private final Map<Long, BlockState[]> sections = new HashMap<>();

    // Redstone reads the same few sections over and over, so 4 x 4 x 4 of them are cached.
    private final Section[] cache = new Section[64];
    private long writes;

    BlockGrid() {
        Arrays.fill(cache, new Section(0, Integer.MIN_VALUE, 0, NOTHING));
    }

    public BlockState get(int x, int y, int z) {
        Section section = cache[slot(x, y, z)];
        return (section.holds(x, y, z) ? section : fetch(x, y, z)).states()[index(x, y, z)];
    }

    /** Stores a state in a cell that is in bounds. */
    public void set(BlockPos pos, BlockState state) {
        Section section = cache[slot(pos.x(), pos.y(), pos.z())];
        if (!section.holds(pos.x(), pos.y(), pos.z()) || section.states() == NOTHING) {
            sections.computeIfAbsent(SectionPos.containing(pos), _ -> emptySection());
            section = fetch(pos.x(), pos.y(), pos.z());
        }
        section.states()[index(pos.x(), pos.y(), pos.z())] = state;
        writes++;
    }

    /** How many states were stored so far. */
    long writes() {
        return writes;
    }

    /** Visits each section by its lowest cell, with its states in the order of {@link #cellOf}. */
    public void forEachSection(BiConsumer<BlockPos, List<BlockState>> visitor) {
        new TreeMap<>(sections).forEach((key, states) -> visitor.accept(SectionPos.corner(key), List.of(states)));
    }

    /** The cell at an index of a section: x changes fastest, then z, then y. */
    public static BlockPos cellOf(BlockPos corner, int index) {
        return corner.offset(index & 15, index >> 8, index >> 4 & 15);
    }

    private Section fetch(int x, int y, int z) {
        BlockPos pos = new BlockPos(x, y, z);
        BlockState[] states =
                Level.inBounds(pos) ? sections.getOrDefault(SectionPos.containing(pos), NOTHING) : NOTHING;
        cache[slot(x, y, z)] = new Section(x, y, z, states);
        return cache[slot(x, y, z)];
    }

    private static int slot(int x, int y, int z) {
        return x & 48 | (y & 48) >> 2 | (z & 48) >> 4;
    }

    private static int index(int x, int y, int z) {
        return (y & 15) << 8 | (z & 15) << 4 | x & 15;
    }

    private static BlockState[] emptySection() {
        BlockState[] section = new BlockState[SECTION_CELLS];
        Arrays.fill(section, Blocks.AIR);
        return section;
    }

    /** A section's states. The coordinates are those of any one block in it. */
    private record Section(int x, int y, int z, BlockState[] states) {
        boolean holds(int cellX, int cellY, int cellZ) {
            return (x ^ cellX | y ^ cellY | z ^ cellZ) >> 4 == 0;
        }
    }
}

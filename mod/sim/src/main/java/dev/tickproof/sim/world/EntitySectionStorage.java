package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Entities by the 16 x 16 x 16 section that holds their feet, in order of arrival. Empty sections are dropped. */
final class EntitySectionStorage {
    /** An entity can reach this far out of its section. */
    private static final double REACH = 2;

    /** Beyond this, section keys would wrap around. */
    private static final Aabb EVERYWHERE = Aabb.UNIT.grow(3.1e7, 8e6, 3.1e7);

    /** A search of more blocks than this scans all occupied sections instead of looking each one up. */
    private static final int SMALL_SEARCH = 16 * 16 * 16;

    // Entities tend to leave a section in the order in which they came, and a deque removes its head cheaply.
    private final NavigableMap<Long, Deque<Entity>> sections = new TreeMap<>();

    void add(Entity entity) {
        sections.computeIfAbsent(SectionPos.containing(entity.cell()), _ -> new ArrayDeque<>())
                .add(entity);
    }

    /** Takes an entity out of the section that holds a cell. */
    void remove(Entity entity, BlockPos cell) {
        sections.computeIfPresent(SectionPos.containing(cell), (_, section) -> {
            section.remove(entity);
            return section.isEmpty() ? null : section;
        });
    }

    List<Entity> all() {
        return flatten(sections);
    }

    List<Entity> in(ChunkPos chunk) {
        return flatten(sections.subMap(
                SectionPos.of(chunk.x(), 0, chunk.z()), true, SectionPos.of(chunk.x(), -1, chunk.z()), true));
    }

    /** The sections whose entities could overlap a box, in order. */
    Collection<Deque<Entity>> near(Aabb box) {
        Box cells = box.grow(REACH).intersection(EVERYWHERE).cells();
        if (!box.intersects(EVERYWHERE) || cells.volume() > SMALL_SEARCH) {
            return sections.values();
        }
        BlockPos low = sectionOf(cells.min());
        BlockPos high = sectionOf(cells.max());
        if (low.equals(high)) {
            Deque<Entity> only = sections.get(SectionPos.of(low.x(), low.y(), low.z()));
            return only == null ? List.of() : List.of(only);
        }
        Map<Long, Deque<Entity>> found = new TreeMap<>();
        new Box(low, high).forEach(section -> {
            long key = SectionPos.of(section.x(), section.y(), section.z());
            Deque<Entity> entities = sections.get(key);
            if (entities != null) {
                found.put(key, entities);
            }
        });
        return found.values();
    }

    private static BlockPos sectionOf(BlockPos cell) {
        return new BlockPos(cell.x() >> 4, cell.y() >> 4, cell.z() >> 4);
    }

    private static List<Entity> flatten(Map<Long, Deque<Entity>> part) {
        return part.values().stream().flatMap(Deque::stream).toList();
    }
}

package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A world's entities: the game's {@code PersistentEntitySectionManager} and {@code EntityTickList}. They have three
 * orders: tick order (when they began to tick), lookup order (when they were added) and section order (by section, then
 * by arrival).
 */
public final class EntityManager {
    private final Level level;
    private final Map<UUID, Entity> lookup = new LinkedHashMap<>();
    private final Set<Entity> tickList = new LinkedHashSet<>();
    private final EntitySectionStorage sections = new EntitySectionStorage();

    EntityManager(Level level) {
        this.level = level;
    }

    /** Adds an entity, new or {@code loaded} from the save. False if its UUID is in use. */
    public boolean add(Entity entity, boolean loaded) {
        if (entity.isRemoved() || lookup.putIfAbsent(entity.uuid(), entity) != null) {
            return false;
        }
        enter(entity);
        level.blockEntities().markChanged();
        level.hooks().entityAdded(entity, loaded);
        return true;
    }

    /** Forgets an entity that is being removed. */
    public void remove(Entity entity) {
        if (lookup.remove(entity.uuid(), entity)) {
            sections.remove(entity, entity.cell());
            tickList.remove(entity);
            level.blockEntities().markChanged();
        }
    }

    /** Moves an entity to its new section, if it has left the section that holds {@code from}. */
    public void moved(Entity entity, BlockPos from) {
        if (SectionPos.containing(from) != SectionPos.containing(entity.cell())
                && lookup.get(entity.uuid()) == entity) {
            sections.remove(entity, from);
            enter(entity);
        }
    }

    public boolean isEmpty() {
        return lookup.isEmpty();
    }

    public Optional<Entity> byUuid(UUID uuid) {
        return Optional.ofNullable(lookup.get(uuid)).filter(this::isLoaded);
    }

    /** The loaded entities, as {@code @e} lists them. */
    public List<Entity> inLookupOrder() {
        return lookup.values().stream().filter(this::isLoaded).toList();
    }

    /** The tick list, followed by the loaded entities that do not tick. */
    public List<Entity> inTickOrder() {
        List<Entity> entities = new ArrayList<>(tickList);
        if (tickList.size() < lookup.size()) {
            inLookupOrder().stream()
                    .filter(entity -> !tickList.contains(entity))
                    .forEach(entities::add);
        }
        return entities;
    }

    /** Every entity, loaded or not, as it is saved. */
    public List<Entity> inSectionOrder() {
        return sections.all();
    }

    /** The loaded entities that overlap a box, in section order. */
    public List<Entity> within(Aabb box) {
        return within(box, Entity.class);
    }

    /** The loaded entities of one class that overlap a box, in section order. */
    public <T> List<T> within(Aabb box, Class<T> kind) {
        if (isEmpty()) {
            return List.of();
        }
        List<T> found = new ArrayList<>();
        for (Deque<Entity> section : sections.near(box)) {
            if (isLoaded(section.getFirst())) {
                for (Entity entity : section) {
                    if (entity.box().intersects(box) && kind.isInstance(entity)) {
                        found.add(kind.cast(entity));
                    }
                }
            }
        }
        return found;
    }

    /** Whether the entities' UUIDs differ from each other and from all in the world. */
    boolean areNew(List<Entity> entities) {
        Set<UUID> seen = new HashSet<>();
        return entities.stream().map(Entity::uuid).allMatch(uuid -> !lookup.containsKey(uuid) && seen.add(uuid));
    }

    void chunkChanged(ChunkPos chunk) {
        sections.in(chunk).forEach(this::updateTickList);
    }

    /** Ticks each entity, and then its riders. Those added meanwhile wait for the next tick. */
    void tick() {
        for (Entity entity : List.copyOf(tickList)) {
            if (!entity.isRemoved() && entity.vehicle().isEmpty() && tickList.contains(entity)) {
                entity.tickWithRiders();
            }
        }
    }

    private boolean isLoaded(Entity entity) {
        return level.isLoaded(entity.cell());
    }

    private void enter(Entity entity) {
        sections.add(entity);
        updateTickList(entity);
    }

    private void updateTickList(Entity entity) {
        if (level.isChunkTicking(entity.cell().chunk())) {
            tickList.add(entity);
        } else {
            tickList.remove(entity);
        }
    }
}

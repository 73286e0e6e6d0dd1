package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.EntityManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A parsed target selector, such as {@code @e[type=minecart,sort=nearest,limit=1]}. */
record EntitySelector(Pool pool, SelectorArea area, List<Predicate<Entity>> filters, Sort sort, int limit)
        implements EntityArgument {
    /** Whom a selector chooses from. */
    enum Pool {
        ENTITIES,
        SELF,
        PLAYERS
    }

    /** The values of the {@code sort} option. */
    enum Sort {
        ARBITRARY,
        NEAREST,
        FURTHEST,
        RANDOM
    }

    @Override
    public boolean allowsMany() {
        return limit > 1;
    }

    @Override
    public List<Entity> find(CommandSourceStack source) {
        Vec3 origin = area.origin(source.position());
        List<Entity> found = new ArrayList<>(candidates(source, origin));
        found.removeIf(entity -> entity.isRemoved() || !area.contains(origin, entity) || !passesFilters(entity));
        Comparator<Entity> nearestFirst = Comparator.comparingDouble(
                entity -> entity.position().subtract(origin).lengthSquared());
        if (sort == Sort.RANDOM) {
            Collections.shuffle(found, source.level().random());
        } else if (sort != Sort.ARBITRARY) {
            found.sort(sort == Sort.NEAREST ? nearestFirst : nearestFirst.reversed());
        }
        return found.subList(0, Math.min(limit, found.size()));
    }

    /** A bounded search lists entities in section order, and an unbounded one in lookup order. */
    private List<Entity> candidates(CommandSourceStack source, Vec3 origin) {
        EntityManager entityManager = source.level().entityManager();
        return switch (pool) {
            case ENTITIES -> area.bounds(origin).map(entityManager::within).orElseGet(entityManager::inLookupOrder);
            case SELF -> source.entity().stream().toList();
            case PLAYERS -> List.of();
        };
    }

    private boolean passesFilters(Entity entity) {
        return filters.stream().allMatch(filter -> filter.test(entity));
    }
}

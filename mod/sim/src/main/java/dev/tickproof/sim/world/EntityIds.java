package dev.tickproof.sim.world;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Hands out entity ids and UUIDs, which the game's {@code Entity} makes by itself. */
public final class EntityIds {
    private final long salt;
    private final Map<Long, RandomGenerator> seeded = new HashMap<>();
    private final Set<UUID> given = new HashSet<>();
    private RandomGenerator random;
    private int nextId = 1;

    EntityIds(RandomGenerator random, long salt) {
        this.random = random;
        this.salt = salt;
    }

    public int nextId() {
        return nextId++;
    }

    /** A version 4 UUID, drawn from the seeds, that no entity has had since the server started. */
    public UUID nextUuid() {
        UUID uuid;
        do {
            uuid = new UUID(random.nextLong() & ~0xF000L | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE);
        } while (given.contains(uuid));
        return uuid;
    }

    /** Draws later UUIDs from this seed as well as the world's. A seed that was used before goes on where it was. */
    public void seedUuids(long seed) {
        random = seeded.computeIfAbsent(seed, _ -> new SplittableRandom(seed ^ salt).split());
    }

    /** Keeps a UUID from loaded data from being generated again, as it would be in a world with the same seed. */
    public void reserve(UUID uuid) {
        given.add(uuid);
    }

    void chooseNextId(int id) {
        nextId = id;
    }
}

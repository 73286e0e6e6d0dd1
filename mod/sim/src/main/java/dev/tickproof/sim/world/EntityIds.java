package dev.tickproof.sim.world;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Hands out entity ids and UUIDs, which the game's {@code Entity} makes by itself. */
public final class EntityIds {
    private final RandomGenerator random;
    private final Set<UUID> given = new HashSet<>();
    private int nextId = 1;

    EntityIds(RandomGenerator random) {
        this.random = random;
    }

    public int nextId() {
        return nextId++;
    }

    /** A version 4 UUID, drawn from the world's seed, that no entity has had since the server started. */
    public UUID nextUuid() {
        UUID uuid;
        do {
            uuid = new UUID(random.nextLong() & ~0xF000L | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE);
        } while (given.contains(uuid));
        return uuid;
    }

    /** Keeps a UUID from loaded data from being generated again, as it would be in a world with the same seed. */
    public void reserve(UUID uuid) {
        given.add(uuid);
    }

    void chooseNextId(int id) {
        nextId = id;
    }
}

package dev.tickproof.sim.world;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Hands out entities' numbers and UUIDs. */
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

    /** A seeded version 4 UUID that no entity has had since the server started. */
    public UUID nextUuid() {
        UUID uuid;
        do {
            uuid = new UUID(random.nextLong() & ~0xF000L | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE);
        } while (given.contains(uuid));
        return uuid;
    }

    /** Notes a UUID that came with an entity's data. One from a world with the same seed would be drawn here too. */
    public void reserve(UUID uuid) {
        given.add(uuid);
    }

    void chooseNextId(int id) {
        nextId = id;
    }
}

package dev.tickproof.sim.entity;

/** The kinds of harm that blocks do to entities. */
public enum DamageType {
    /** Standing in a fire or on a campfire. */
    IN_FIRE,
    /** Burning. */
    ON_FIRE,
    LAVA,
    CACTUS;

    boolean isFire() {
        return this != CACTUS;
    }
}

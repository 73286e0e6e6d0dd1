package dev.tickproof.probe;

import java.util.Map;

/**
 * Records a probe's observations, each with the game time. It is valid until the {@link Probe} method that was given it
 * returns, and throws {@link IllegalStateException} after that.
 *
 * <p>Data may hold nulls, strings, numbers, booleans, UUIDs, {@link Vector}s, {@link Item}s, and optionals, collections
 * and maps of those. It may be nested 32 levels deep, and one observation may take 65,536 characters as JSON.
 */
public interface Log {
    /**
     * Records an observation.
     *
     * @param kind a name of your choice for this kind of observation
     * @param data the values to record, which are copied at once
     * @throws IllegalArgumentException if the data has an unsupported type, or is too deep or too large
     */
    void emit(String kind, Map<String, ?> data);

    /**
     * Records an observation together with an entity's UUID, type, position and velocity.
     *
     * @param kind a name of your choice for this kind of observation
     * @param entity an entity that was obtained during this call of the probe
     * @param data the values to record, which are copied at once
     * @throws IllegalArgumentException if the entity did not come from Tickproof, or the data has an unsupported type,
     *     or is too deep or too large
     */
    void emit(String kind, EntityView entity, Map<String, ?> data);
}

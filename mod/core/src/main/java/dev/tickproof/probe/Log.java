package dev.tickproof.probe;

import java.util.Map;

/**
 * Takes a probe's observations, and stamps each with the game time. Data may hold strings, numbers, booleans, UUIDs,
 * {@link Vector}s, {@link Item}s, and lists and maps of those.
 */
public interface Log {
    /** {@code kind} is a word of your choice. */
    void emit(String kind, Map<String, ?> data);

    /** An observation of an entity, which is also stamped with the entity's UUID, type, position and velocity. */
    void emit(String kind, EntityView entity, Map<String, ?> data);
}

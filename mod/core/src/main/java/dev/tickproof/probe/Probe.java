package dev.tickproof.probe;

/**
 * Implement this in one public class with a public constructor that takes no arguments.
 *
 * <p>The game waits for each method, so return promptly. What a method is given is valid until it returns. A probe
 * that throws is unloaded.
 */
public interface Probe {
    /** Once, when the probe is loaded. */
    default void onLoad(WorldView world, Log log) {}

    /** After each tick in which the world advanced. */
    default void onTick(WorldView world, Log log) {}

    /**
     * Just before an entity is removed, while it still holds its items.
     *
     * @param reason the game's name for it, such as {@code KILLED} or {@code DISCARDED}
     */
    default void onRemove(EntityView entity, String reason, Log log) {}
}

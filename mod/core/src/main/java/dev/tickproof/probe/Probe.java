package dev.tickproof.probe;

/**
 * A logger that runs inside the server. Implement it in exactly one public class of your jar, with a public constructor
 * that takes no arguments.
 *
 * <p>Its methods run on the server thread and the game waits for them, so return promptly. Their arguments are valid
 * only until they return. A probe that throws is unloaded.
 */
public interface Probe {
    /**
     * Called once, when the probe is loaded.
     *
     * @param world the dimension that the probe was loaded in
     * @param log where to record observations
     */
    default void onLoad(WorldView world, Log log) {}

    /**
     * Called after each tick in which the world advanced, and so not while the game is frozen.
     *
     * @param world the dimension that the probe was loaded in
     * @param log where to record observations
     */
    default void onTick(WorldView world, Log log) {}

    /**
     * Called just before an entity of the probe's dimension is removed, while it still holds its items.
     *
     * @param entity the entity that is being removed
     * @param reason the game's name for the reason, such as {@code KILLED} or {@code DISCARDED}
     * @param log where to record observations
     */
    default void onRemove(EntityView entity, String reason, Log log) {}
}

package dev.tickproof.core.game;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A running server. Only {@link #execute} and {@link #onServerThread} may be called off the server thread. */
public interface Game {
    /** The name that every record and verdict carries: {@code sim} or {@code fabric}. */
    String engine();

    String minecraftVersion();

    /** The optional features that this engine has. */
    Set<Capability> capabilities();

    /** Runs the task on the server thread between two ticks, in order, without waiting for the next tick. */
    void execute(Runnable task);

    boolean onServerThread();

    /** The overworld's game time, which stands still while frozen. */
    long gameTime();

    boolean isFrozen();

    /** Ends any sprint or step, then sets the state. Called from {@link Hooks#tickEnded}, it takes effect at once. */
    void setFrozen(boolean frozen);

    /**
     * Starts running at least this many ticks at full speed, and returns before the first. Core counts them and calls
     * {@link #setFrozen} after the last one that it wants.
     */
    void sprint(int ticks);

    /** Runs a command, less one leading slash, and returns when it is done. The command hooks fire as usual. */
    CommandOutcome runCommand(String command, Permission permission);

    Optional<World> world(String dimension);

    /** The connected players and Carpet's fake players. Operators exist only in core, and are not listed. */
    List<Actor> players();

    /** Gives the next entity that is built this id. Refused without {@link Capability#ENTITY_IDS}. */
    void chooseNextEntityId(int id);

    /** Makes the UUIDs of new entities follow this seed too, in an engine whose UUIDs could otherwise be foreseen. */
    void seedUuids(long seed);
}

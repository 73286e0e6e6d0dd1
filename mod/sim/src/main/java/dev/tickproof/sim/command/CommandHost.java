package dev.tickproof.sim.command;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.sim.clock.TickClock;
import dev.tickproof.sim.world.Level;

/** What commands need from the server. It exists so that tests can run commands without a server process. */
public interface CommandHost {
    Level level();

    TickClock clock();

    int maxPlayers();

    /** Writes the world to disk. False if that failed. */
    boolean save();

    /** Stops the server once the command has ended. */
    void stop();

    /** Shows a line to everyone, which without players means the log. */
    void broadcast(String line);

    /** Hands the text after {@code tickproof} to core. */
    CommandOutcome tickproof(String arguments);
}

package dev.tickproof.core.game;

/** The kind of a command's sender, told from the sender itself and never from its name. */
public enum CommandOrigin {
    /** {@link Game#runCommand}. */
    CALL,
    RCON,
    CONSOLE,
    PLAYER,
    /** A command block, or another mod. */
    OTHER
}

package dev.tickproof.core.game;

/** The kind of a command's sender. It is taken from the sender's class, because a name can be faked. */
public enum CommandOrigin {
    /** {@link Game#runCommand}. */
    CALL,
    RCON,
    CONSOLE,
    PLAYER,
    /** A command block, or another mod. */
    OTHER
}

package dev.tickproof.core.game;

/** The level at which a command runs, {@code execute run} included. */
public enum Permission {
    /** Level 2: changes the world, but has no {@code stop}, {@code op}, {@code tick} or {@code tickproof}. */
    GAMEMASTER,
    /** Level 4: the console's. */
    OWNER
}

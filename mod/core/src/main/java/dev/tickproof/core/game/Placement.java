package dev.tickproof.core.game;

/** Which block updates placing a block causes. */
public enum Placement {
    /** None, as when a save is loaded. */
    SILENT,
    /** Neighbour updates only, as for a structure placed with {@code knownShape}. */
    QUIET,
    /** Neighbour and shape updates, as for an ordinary structure. */
    PASTE
}

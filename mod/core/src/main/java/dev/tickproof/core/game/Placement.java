package dev.tickproof.core.game;

/** How much the world notices of blocks being placed. */
public enum Placement {
    /** Nothing at all, as when a save is loaded. */
    SILENT,
    /** As a structure with known shapes: each write updates its neighbours. */
    QUIET,
    /** As an ordinary structure: shapes are recomputed too. */
    PASTE
}

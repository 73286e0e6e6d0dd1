package dev.tickproof.core.game;

/** A side of a block. */
public enum Face {
    DOWN,
    UP,
    NORTH,
    SOUTH,
    WEST,
    EAST
}

package dev.tickproof.core.game;

import java.util.OptionalInt;

/** Reads a world's redstone power without changing anything. A {@code side} points from the reader to what it reads. */
public interface Signals {
    /** The power that a cell gets from the block on one side, which may be passing on strong power. */
    int power(BlockPos reader, Face side);

    /** What a comparator in this cell would read from the block on one side. Empty if that block has no reading. */
    OptionalInt reading(BlockPos reader, Face side);

    /** Whether the block passes on power, as stone does and glass does not. */
    boolean conducts(BlockPos pos);
}

package dev.tickproof.core.game;

import java.util.Optional;

/** What came of a click with an item. {@code held} is the stack that is left in the hand, as NBT. */
public record ItemUse(boolean reacted, Optional<byte[]> held) {}

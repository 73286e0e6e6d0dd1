package dev.tickproof.core.game;

import java.util.Optional;

/** A block to write, with the data of its block entity if it brings any. */
public record PlacedBlock(BlockPos pos, String state, Optional<byte[]> nbt) {}

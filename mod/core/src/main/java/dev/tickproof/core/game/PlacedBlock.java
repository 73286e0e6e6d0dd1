package dev.tickproof.core.game;

import java.util.Optional;

/** A block to place, with the NBT of its block entity if it has any. */
public record PlacedBlock(BlockPos pos, String state, Optional<byte[]> nbt) {}

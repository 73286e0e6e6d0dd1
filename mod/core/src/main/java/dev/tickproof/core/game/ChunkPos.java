package dev.tickproof.core.game;

/** A column of 16 by 16 blocks. */
public record ChunkPos(int x, int z) {}

package dev.tickproof.sim.block;

/** Suspicious sand and gravel, which break without a drop when they land. */
public final class BrushableBlock extends FallingBlock {}

package dev.tickproof.sim.block.redstone;

/** A trapdoor needs no support, and dust climbs over it. */
public final class TrapDoorBlock extends OpenableBlock {}

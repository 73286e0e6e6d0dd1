package dev.tickproof.sim.block.redstone;

/** A hook with no string, since tripwire is not modelled. Machines use it to redirect dust. */
public final class TripWireHookBlock extends SwitchBlock {}

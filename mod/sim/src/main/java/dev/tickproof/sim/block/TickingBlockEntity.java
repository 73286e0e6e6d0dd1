package dev.tickproof.sim.block;

/** A block entity that acts in every tick. */
public interface TickingBlockEntity {
    /** Runs one tick. True if it must tick again even if nothing in the world changes. */
    boolean tick();
}

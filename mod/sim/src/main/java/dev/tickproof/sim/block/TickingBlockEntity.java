package dev.tickproof.sim.block;

/** A block entity that acts in every tick. */
public interface TickingBlockEntity {
    /** Acts, and tells whether it has more to do even if nothing around it changes. */
    boolean tick();
}

/** The world: where blocks and entities are kept, and the order in which they are updated and ticked. */
package dev.tickproof.sim.world;

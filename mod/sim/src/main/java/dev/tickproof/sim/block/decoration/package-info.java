/** Blocks that mostly decorate, with their support, their shape updates and what comparators read of them. */
package dev.tickproof.sim.block.decoration;

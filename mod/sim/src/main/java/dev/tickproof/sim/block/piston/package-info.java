/** Pistons and the blocks that they move. */
package dev.tickproof.sim.block.piston;

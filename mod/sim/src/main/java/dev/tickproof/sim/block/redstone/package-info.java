/** Blocks that give, carry and react to power. */
package dev.tickproof.sim.block.redstone;

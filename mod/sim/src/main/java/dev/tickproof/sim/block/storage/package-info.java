/** Blocks that hold and move items. */
package dev.tickproof.sim.block.storage;

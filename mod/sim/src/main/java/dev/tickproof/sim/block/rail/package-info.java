/** The four rails, and how they join into a track. */
package dev.tickproof.sim.block.rail;

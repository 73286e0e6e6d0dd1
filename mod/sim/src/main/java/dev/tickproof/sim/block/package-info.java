/** What blocks do: one small {@link dev.tickproof.sim.block.BlockBehaviour} per kind, chosen from the game data. */
package dev.tickproof.sim.block;

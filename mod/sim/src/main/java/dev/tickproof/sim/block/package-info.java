/** What blocks do: one small {@link dev.tickproof.sim.block.Behaviour} per kind, chosen from the game data. */
package dev.tickproof.sim.block;

/** Water and lava: how they flow, and the blocks that they fill, change or keep alive. */
package dev.tickproof.sim.fluid;

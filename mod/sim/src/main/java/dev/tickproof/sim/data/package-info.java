/** The game's registries and the geometry they are described in. Nothing here has behaviour. */
package dev.tickproof.sim.data;

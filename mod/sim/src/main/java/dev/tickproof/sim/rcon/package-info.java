/** RCON as the game serves it, limits and quirks included, so that a client that works here works there. */
package dev.tickproof.sim.rcon;

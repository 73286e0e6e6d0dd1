/** The embedded server as a process: its settings, lock, log and console, and the game that it shows to core. */
package dev.tickproof.sim.server;

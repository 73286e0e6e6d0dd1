/** When the server ticks: freezing, stepping and sprinting, and the loop that runs tasks in between. */
package dev.tickproof.sim.clock;

/** The embedded server's own save format. */
package dev.tickproof.sim.save;

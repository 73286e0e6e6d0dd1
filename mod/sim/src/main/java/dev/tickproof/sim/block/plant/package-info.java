/** Plants, with their support and shape updates. Nothing grows, since there are no random ticks. */
package dev.tickproof.sim.block.plant;

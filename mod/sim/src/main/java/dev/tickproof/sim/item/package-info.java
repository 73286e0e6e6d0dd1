/** Item stacks, the containers that hold them, and how they move between those and the world. */
package dev.tickproof.sim.item;

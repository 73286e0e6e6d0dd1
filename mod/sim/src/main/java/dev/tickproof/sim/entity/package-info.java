/** Carts, items, falling blocks and armor stands, and how they move. */
package dev.tickproof.sim.entity;

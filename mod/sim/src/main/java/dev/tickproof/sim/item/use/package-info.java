/** What an item does in a hand or a dispenser: placing blocks and entities, and filling and emptying buckets. */
package dev.tickproof.sim.item.use;

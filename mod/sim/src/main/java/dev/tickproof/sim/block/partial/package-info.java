/** Blocks whose work needs what is not modelled, such as light, mobs or explosions. They report when they would act. */
package dev.tickproof.sim.block.partial;

package dev.tickproof.sim.item;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;

/** A block that hoppers and droppers treat as a container, like the game's {@code WorldlyContainerHolder}. */
public interface HasContainer {
    /** Its slots, or null while it is being placed and has none yet. */
    Container slots(Level level, BlockPos pos, BlockState state);
}

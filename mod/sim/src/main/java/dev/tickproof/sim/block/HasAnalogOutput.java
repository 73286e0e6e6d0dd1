package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A block that comparators read: one whose {@code hasAnalogOutputSignal} is true in the game. */
public interface HasAnalogOutput extends BlockBehaviour {
    /** The reading, from 0 to 15. */
    int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state);

    /** Whether a comparator on this side reads it. Any other reads 0. */
    default boolean isReadableFrom(BlockState state, Direction side) {
        return true;
    }

    @Override
    default void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (state.type().hasBlockEntity()) {
            level.updates().comparators(pos, state.type());
        }
    }
}

package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** A block that breaks on a shape update once its support is gone. The game repeats this in each {@code canSurvive}. */
public interface NeedsSupport extends BlockBehaviour {
    /** The side on which its support is. */
    Direction supportSide(BlockState state);

    /** Whether the block in the {@code support} cell holds something on one of its faces. */
    default boolean holds(Level level, BlockPos support, Direction face) {
        return level.isSturdy(support, face, SupportType.FULL);
    }

    default boolean isSupported(Level level, BlockPos pos, BlockState state) {
        Direction side = supportSide(state);
        return holds(level, side.of(pos), side.opposite());
    }

    @Override
    default BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side == supportSide(state) && !isSupported(level, pos, state) ? Blocks.AIR : state;
    }
}

package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Signs, and the game's {@code AbstractBannerBlock}, on a wall or standing. Any solid block holds them. */
final class SignBlock implements NeedsSupport {
    @Override
    public Direction supportSide(BlockState state) {
        return state.type().has(FACING) ? state.get(FACING).opposite() : Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        return level.getBlock(support).isSolid();
    }
}

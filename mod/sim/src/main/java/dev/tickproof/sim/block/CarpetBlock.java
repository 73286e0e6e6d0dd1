package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A carpet lies on anything but air. */
final class CarpetBlock implements NeedsSupport {
    @Override
    public Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        return !level.getBlock(support).isAir();
    }
}

package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;

/** Soul sand, and the game's {@code MudBlock}: lower than a cube for entities, but a full cube as a support. */
final class SoulSandBlock implements BlockBehaviour {
    @Override
    public Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return Shape.CUBE;
    }
}

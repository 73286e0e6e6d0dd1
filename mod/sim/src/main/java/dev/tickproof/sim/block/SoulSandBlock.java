package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;

/** Soul sand and mud, which let entities sink in a little but hold blocks as a full cube does. */
final class SoulSandBlock implements BlockBehaviour {
    @Override
    public Shape supportShape(Level level, BlockPos pos, BlockState state) {
        return Shape.CUBE;
    }
}

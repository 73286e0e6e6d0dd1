package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** A mushroom block or stem. A face that touches the same block turns to the inner texture. */
final class HugeMushroomBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return neighbour.is(state.type()) ? state.with(Property.side(side), false) : state;
    }
}

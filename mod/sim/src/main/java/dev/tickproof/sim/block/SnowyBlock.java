package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** Grass, podzol and mycelium, which show whether snow lies on them. They do not spread here. */
final class SnowyBlock implements BlockBehaviour {
    static final Property<Boolean> SNOWY = new Property<>("snowy");

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side == Direction.UP ? state.with(SNOWY, neighbour.type().isIn("snow")) : state;
    }
}

package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** Neither half of a bed stands alone. An operator does not sleep. */
final class BedBlock implements BlockBehaviour {
    private static final Property<String> PART = new Property<>("part");
    private static final Property<Boolean> OCCUPIED = new Property<>("occupied");

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        Direction facing = state.get(FACING);
        if (side != (state.get(PART).equals("foot") ? facing : facing.opposite())) {
            return state;
        }
        return neighbour.is(state.type()) && !neighbour.get(PART).equals(state.get(PART))
                ? state.with(OCCUPIED, neighbour.get(OCCUPIED))
                : Blocks.AIR;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return true;
    }
}

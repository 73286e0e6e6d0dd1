package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.HALF;
import static dev.tickproof.sim.data.Property.SHAPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** Stairs form a corner with stairs in front or behind that stand at a right angle to them. */
final class StairBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side.isHorizontal() ? state.with(SHAPE, shape(level, pos, state)) : state;
    }

    private static String shape(Level level, BlockPos pos, BlockState state) {
        Direction facing = state.get(FACING);
        for (Direction side : List.of(facing, facing.opposite())) {
            Direction across = facingOf(level.getBlock(pos, side), state);
            if (across != null && across.axis() != facing.axis()) {
                boolean outer = side == facing;
                boolean continuesRow = facingOf(level.getBlock(across.of(pos, outer ? -1 : 1)), state) == facing;
                if (!continuesRow) {
                    return (outer ? "outer_" : "inner_") + (across == facing.anticlockwise() ? "left" : "right");
                }
            }
        }
        return "straight";
    }

    /** The way that other stairs in the same half face, or null. */
    private static Direction facingOf(BlockState other, BlockState stairs) {
        return Behaviours.of(other) instanceof StairBlock && other.get(HALF).equals(stairs.get(HALF))
                ? other.get(FACING)
                : null;
    }
}

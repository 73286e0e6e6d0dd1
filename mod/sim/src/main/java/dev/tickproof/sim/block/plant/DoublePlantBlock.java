package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.AGE;
import static dev.tickproof.sim.data.Property.HALF;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A plant that is two blocks tall, of which neither half stands alone. */
final class DoublePlantBlock extends VegetationBlock {
    private static final int FIRST_TALL_AGE = 3;

    DoublePlantBlock(Support soil) {
        super((level, pos, state) ->
                isLower(state) ? soil.holds(level, pos, state) : arePaired(state, level.getBlock(pos, Direction.DOWN)));
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        boolean tall = !state.type().has(AGE) || state.get(AGE) >= FIRST_TALL_AGE;
        return tall && side == Direction.UP && isLower(state) && !arePaired(state, neighbour)
                ? Blocks.AIR
                : super.updateShape(level, pos, state, side, neighbour);
    }

    private static boolean isLower(BlockState state) {
        return state.get(HALF).equals("lower");
    }

    private static boolean arePaired(BlockState half, BlockState other) {
        return other.is(half.type()) && isLower(other) != isLower(half);
    }
}

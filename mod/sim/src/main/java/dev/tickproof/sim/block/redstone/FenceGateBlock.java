package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.OPEN;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** A gate opens away from whoever clicks it, and sits lower between walls. */
public final class FenceGateBlock extends OpenableBlock {
    private static final Property<Boolean> IN_WALL = new Property<>("in_wall");

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side.axis() != state.get(FACING).clockwise().axis()) {
            return state;
        }
        return state.with(
                IN_WALL,
                neighbour.type().isIn("walls")
                        || level.getBlock(side.of(pos, -1)).type().isIn("walls"));
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        Direction looking = Direction.fromYaw(actor.yaw());
        boolean turns = !state.get(OPEN) && state.get(FACING) == looking.opposite();
        return super.useWithoutItem(level, pos, turns ? state.with(FACING, looking) : state, actor);
    }
}

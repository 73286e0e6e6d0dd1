package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** Hangs from a full face or from itself, and shows whether it is the tip. */
final class HangingMossBlock implements BreaksNextTick {
    private static final Property<Boolean> TIP = new Property<>("tip");

    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        return MultifaceBlock.canAttachTo(level, pos, Direction.UP)
                || level.getBlock(pos, Direction.UP).is(state.type());
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BreaksNextTick.super.updateShape(level, pos, state, side, neighbour);
        return state.with(TIP, !level.getBlock(pos, Direction.DOWN).is(state.type()));
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWER;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A conductor that dust connects to. There are no projectiles here, so its power is reset to 0 when it is placed. */
public final class TargetBlock implements BlockBehaviour {
    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            level.setBlock(pos, state.with(POWER, 0), UpdateFlags.NO_SHAPES);
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return state.get(POWER);
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.LIT;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Toggles on each rising edge. */
public final class CopperBulbBlock implements HasAnalogOutput {
    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            neighborChanged(level, pos, state, state.type());
        }
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered != state.get(POWERED)) {
            level.setBlock(pos, (powered ? state.cycle(LIT) : state).with(POWERED, powered), UpdateFlags.NORMAL);
        }
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return SignalGetter.of(state.get(LIT));
    }
}

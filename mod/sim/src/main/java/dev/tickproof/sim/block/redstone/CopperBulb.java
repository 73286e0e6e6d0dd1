package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.LIT;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Measurable;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Signals;
import dev.tickproof.sim.world.Write;

/** Toggles on each rising edge. */
public final class CopperBulb implements Measurable {
    @Override
    public void placed(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            neighbourChanged(level, pos, state, state.type());
        }
    }

    @Override
    public void neighbourChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered != state.get(POWERED)) {
            level.setBlock(pos, (powered ? state.cycle(LIT) : state).with(POWERED, powered), Write.NORMAL);
        }
    }

    @Override
    public int measure(Level level, BlockPos pos, BlockState state) {
        return Signals.of(state.get(LIT));
    }
}

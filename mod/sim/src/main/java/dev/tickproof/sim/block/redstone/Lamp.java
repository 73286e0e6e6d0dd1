package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Write;

/** Lights at once, and goes out four ticks after losing power. */
public final class Lamp implements Behaviour {
    private static final int AFTERGLOW = 4;

    @Override
    public void neighbourChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.signals().isPowered(pos)) {
            level.setBlock(pos, state.with(LIT, true), Write.SHAPES_ONLY);
        } else if (state.get(LIT)) {
            level.scheduledTicks().book(pos, state.type(), AFTERGLOW);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (!level.signals().isPowered(pos)) {
            level.setBlock(pos, state.with(LIT, false), Write.SHAPES_ONLY);
        }
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Lights at once, and goes out four ticks after losing power. */
public final class RedstoneLampBlock implements BlockBehaviour {
    private static final int OFF_DELAY = 4;

    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return state.with(LIT, level.signals().isPowered(pos));
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (level.signals().isPowered(pos)) {
            level.setBlock(pos, state.with(LIT, true), UpdateFlags.SHAPES_ONLY);
        } else if (state.get(LIT)) {
            level.scheduledTicks().schedule(pos, state.type(), OFF_DELAY);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (!level.signals().isPowered(pos)) {
            level.setBlock(pos, state.with(LIT, false), UpdateFlags.SHAPES_ONLY);
        }
    }
}

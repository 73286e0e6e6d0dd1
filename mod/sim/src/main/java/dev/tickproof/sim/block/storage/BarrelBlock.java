package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.OPEN;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A container whose state shows that it is open, which an observer sees. */
public final class BarrelBlock extends ContainerBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new OpenableBlockEntity(level, pos, state.type());
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (level.blockEntities().get(pos) instanceof OpenableBlockEntity barrel
                && !barrel.isLocked()
                && barrel.startOpen()) {
            level.setBlock(pos, state.with(OPEN, true), UpdateFlags.NORMAL);
        }
        return true;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (level.blockEntities().get(pos) instanceof OpenableBlockEntity barrel && barrel.recheckOpen()) {
            level.setBlock(pos, state.with(OPEN, false), UpdateFlags.NORMAL);
        }
    }
}

package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.HasContainer;
import dev.tickproof.sim.world.Level;

/** A block whose block entity holds items. */
public class ContainerBlock implements HasAnalogOutput, HasContainer {
    static final int CHEST_SLOTS = 27;

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BaseContainerBlockEntity(level, pos, state.type(), CHEST_SLOTS);
    }

    @Override
    public Container slots(Level level, BlockPos pos, BlockState state) {
        return (Container) level.blockEntities().get(pos);
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        Container slots = slots(level, pos, state);
        return slots == null ? 0 : slots.signal();
    }

    /** The game would open a screen, which an operator does not have. */
    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        return true;
    }
}

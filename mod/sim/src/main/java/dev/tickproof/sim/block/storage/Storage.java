package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.Measurable;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.item.Slots;
import dev.tickproof.sim.item.Stocked;
import dev.tickproof.sim.world.Level;

/** A block whose block entity holds items. As it stands, it is a barrel. */
public class Storage implements Measurable, Stocked {
    static final int CHEST_SLOTS = 27;

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new Store(level, pos, state.type(), CHEST_SLOTS);
    }

    @Override
    public Slots slots(Level level, BlockPos pos, BlockState state) {
        return (Slots) level.blockEntities().get(pos);
    }

    @Override
    public int measure(Level level, BlockPos pos, BlockState state) {
        Slots slots = slots(level, pos, state);
        return slots == null ? 0 : slots.signal();
    }

    /** The game would open a screen, which an operator does not have. */
    @Override
    public boolean use(Level level, BlockPos pos, BlockState state, Actor actor) {
        return true;
    }
}

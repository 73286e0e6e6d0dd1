package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;

/**
 * A barrel's or chest's items, with the game's {@code ContainerOpenersCounter}. Five ticks after it is opened, the game
 * counts the players who still look into it. An operator is not in the world, so it then closes.
 */
final class OpenableBlockEntity extends BaseContainerBlockEntity {
    private static final int RECHECK_DELAY = 5;

    private int openers;
    private boolean locked;

    OpenableBlockEntity(Level level, BlockPos pos, BlockType block) {
        super(level, pos, block, ContainerBlock.CHEST_SLOTS);
    }

    int openers() {
        return openers;
    }

    boolean isLocked() {
        return locked;
    }

    /** Adds an opener, and tells whether it is the first. */
    boolean startOpen() {
        inventory().unpackLootTable();
        if (openers == 0) {
            level.scheduledTicks().schedule(pos, state().type(), RECHECK_DELAY);
        }
        return ++openers == 1;
    }

    /** Closes it, and tells whether it was open. */
    boolean recheckOpen() {
        boolean wasOpen = openers > 0;
        openers = 0;
        return wasOpen;
    }

    @Override
    protected void read(CompoundTag nbt) {
        super.read(nbt);
        locked = nbt.contains("lock");
    }
}

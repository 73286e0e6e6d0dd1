package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.LEVEL;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.HasContainer;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Comparators read its level, and a full one gives bone meal. It accepts no items, for lack of game data. */
public final class ComposterBlock implements HasAnalogOutput, HasContainer {
    private static final int FULL = 7;
    private static final int READY = 8;
    private static final int READY_DELAY = 20;
    private static final ItemStack BONE_MEAL = new ItemStack(GameData.get().item("bone_meal"), 1, new CompoundTag());

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.get(LEVEL);
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (state.get(LEVEL) == FULL) {
            level.scheduledTicks().schedule(pos, state.type(), READY_DELAY);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (state.get(LEVEL) == FULL) {
            level.setBlock(pos, state.with(LEVEL, READY), UpdateFlags.NORMAL);
        }
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (state.get(LEVEL) != READY) {
            return false;
        }
        Drops.pop(level, pos.centre().add(0, 0.51, 0), BONE_MEAL);
        return level.setBlock(pos, state.with(LEVEL, 0), UpdateFlags.NORMAL);
    }

    @Override
    public Container slots(Level level, BlockPos pos, BlockState state) {
        return new OutputContainer(level, pos, state);
    }

    /** A view of a full composter as one slot of bone meal, made anew for each transfer. */
    private static final class OutputContainer implements Container {
        private final Level level;
        private final BlockPos pos;
        private final BlockState state;
        private ItemStack stack = BONE_MEAL;

        OutputContainer(Level level, BlockPos pos, BlockState state) {
            this.level = level;
            this.pos = pos;
            this.state = state;
        }

        @Override
        public int size() {
            return state.get(LEVEL) == READY ? 1 : 0;
        }

        @Override
        public ItemStack get(int slot) {
            return stack;
        }

        @Override
        public void set(int slot, ItemStack left) {
            stack = left;
        }

        @Override
        public boolean accepts(ItemStack offered) {
            return false;
        }

        @Override
        public Holder holder() {
            return new Holder.Block(pos);
        }

        @Override
        public void touched(int slot) {}

        @Override
        public void changed() {
            level.setBlock(pos, state.with(LEVEL, 0), UpdateFlags.NORMAL);
        }
    }
}

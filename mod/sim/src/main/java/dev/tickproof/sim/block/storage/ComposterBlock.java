package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.LEVEL;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.item.Compostables;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.HasContainer;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.stream.IntStream;

/** Takes plant matter from above. Twenty ticks after its seventh layer, it gives one bone meal from below. */
public final class ComposterBlock implements HasAnalogOutput, HasContainer {
    private static final int FULL = 7;
    private static final int READY = 8;
    private static final int READY_DELAY = 20;
    private static final ItemStack BONE_MEAL = ItemStack.of("bone_meal");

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
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (state.get(LEVEL) == READY || Compostables.chance(click.held()) == 0) {
            return InteractionResult.TRY_WITH_EMPTY_HAND;
        }
        if (state.get(LEVEL) < FULL) {
            addItem(level, pos, state, click.takeOne());
        }
        return InteractionResult.SUCCESS;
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
        return new Slot(level, pos, state);
    }

    /** The first item always makes a layer. */
    private static void addItem(Level level, BlockPos pos, BlockState state, ItemStack item) {
        if (state.get(LEVEL) == 0 || level.random().nextDouble() < Compostables.chance(item)) {
            level.setBlock(pos, state.with(LEVEL, state.get(LEVEL) + 1), UpdateFlags.NORMAL);
        }
    }

    /** The game's {@code InputContainer} and {@code OutputContainer}: a view that is made anew for each transfer. */
    private static final class Slot implements Container {
        private final Level level;
        private final BlockPos pos;
        private final BlockState state;
        private ItemStack stack;

        Slot(Level level, BlockPos pos, BlockState state) {
            this.level = level;
            this.pos = pos;
            this.state = state;
            stack = isReady() ? BONE_MEAL : ItemStack.EMPTY;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public ItemStack get(int slot) {
            return stack;
        }

        @Override
        public void set(int slot, ItemStack changed) {
            stack = changed;
        }

        @Override
        public IntStream slotsForFace(Direction face) {
            boolean open = isReady() ? face == Direction.DOWN : face == Direction.UP && state.get(LEVEL) < FULL;
            return open ? IntStream.of(0) : IntStream.empty();
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack offered) {
            return !isReady() && Compostables.chance(offered) > 0;
        }

        @Override
        public Holder holder() {
            return new Holder.Block(pos);
        }

        @Override
        public void touched(int slot) {}

        @Override
        public void changed() {
            if (isReady()) {
                level.setBlock(pos, state.with(LEVEL, 0), UpdateFlags.NORMAL);
            } else if (!stack.isEmpty()) {
                addItem(level, pos, state, stack);
                stack = ItemStack.EMPTY;
            }
        }

        private boolean isReady() {
            return state.get(LEVEL) == READY;
        }
    }
}

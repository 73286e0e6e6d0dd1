package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;
import java.util.stream.IntStream;

/** Holds six books. A comparator reads the slot that was last filled or emptied. */
public final class ChiseledBookShelfBlock extends ContainerBlock {
    private static final int COLUMNS = 3;
    private static final List<Property<Boolean>> OCCUPIED = IntStream.range(0, 2 * COLUMNS)
            .mapToObj(slot -> new Property<Boolean>("slot_" + slot + "_occupied"))
            .toList();

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ChiseledBookShelfBlockEntity(level, pos, state.type());
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (click.face() != state.get(FACING)) {
            return InteractionResult.PASS;
        }
        Container shelf = slots(level, pos, state);
        int slot = ShelfBlock.columnHit(click) + (click.point().y() - pos.y() >= 0.5 ? 0 : COLUMNS);
        ItemStack book = shelf.get(slot);
        if (!book.isEmpty()) {
            shelf.set(slot, ItemStack.EMPTY);
            click.give(book);
        } else if (shelf.canPlaceItem(slot, click.held())) {
            shelf.set(slot, click.takeOne());
        }
        shelf.changed();
        return InteractionResult.SUCCESS;
    }

    private static final class ChiseledBookShelfBlockEntity extends BaseContainerBlockEntity {
        private static final String LAST_SLOT = "last_interacted_slot";

        private int lastSlot = -1;

        ChiseledBookShelfBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, OCCUPIED.size());
        }

        @Override
        public void set(int slot, ItemStack book) {
            super.set(slot, book);
            lastSlot = slot;
            BlockState shown = state();
            for (int each = 0; each < size(); each++) {
                shown = shown.with(OCCUPIED.get(each), !get(each).isEmpty());
            }
            level.setBlock(pos, shown, UpdateFlags.NORMAL);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            return stack.isIn("bookshelf_books") && get(slot).isEmpty();
        }

        @Override
        public boolean canTakeItem(Container taker, int slot) {
            ItemStack book = get(slot);
            return !taker.all(stack -> !stack.isEmpty() && (stack.isFull() || !stack.stacksWith(book)));
        }

        @Override
        public int signal() {
            return lastSlot + 1;
        }

        @Override
        protected void read(CompoundTag nbt) {
            super.read(nbt);
            lastSlot = nbt.getInt(LAST_SLOT, -1);
        }

        @Override
        protected void write(CompoundTag nbt) {
            super.write(nbt);
            nbt.putInt(LAST_SLOT, lastSlot);
        }
    }
}

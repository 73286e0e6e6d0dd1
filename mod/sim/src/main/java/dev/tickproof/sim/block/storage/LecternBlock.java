package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Holds a book, and a comparator reads how far it is opened. Only a reader can turn a page, or else a command. */
public final class LecternBlock implements HasAnalogOutput {
    private static final Property<Boolean> HAS_BOOK = new Property<>("has_book");

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new LecternBlockEntity(level, pos, state);
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.get(HAS_BOOK) && level.blockEntities().get(pos) instanceof LecternBlockEntity lectern
                ? lectern.signal()
                : 0;
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED) && toward == Direction.DOWN);
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (state.get(POWERED)) {
            level.updates().around(Direction.DOWN.of(pos), state.type());
        }
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (state.get(HAS_BOOK)) {
            return InteractionResult.SUCCESS;
        }
        if (!click.held().isIn("lectern_books")) {
            return click.held().isEmpty() ? InteractionResult.PASS : InteractionResult.SUCCESS;
        }
        LecternBlockEntity lectern = (LecternBlockEntity) level.blockEntities().get(pos);
        lectern.book = click.takeOne();
        lectern.page = 0;
        level.setBlock(pos, state.with(POWERED, false).with(HAS_BOOK, true), UpdateFlags.NORMAL);
        level.updates().around(Direction.DOWN.of(pos), state.type());
        return InteractionResult.SUCCESS;
    }

    private static final class LecternBlockEntity extends BlockEntity {
        private static final String BOOK = "Book";
        private static final String PAGE = "Page";

        private ItemStack book = ItemStack.EMPTY;
        private int page;

        LecternBlockEntity(Level level, BlockPos pos, BlockState state) {
            super(level, pos, state.type());
        }

        @Override
        public void blockRemoved() {
            if (!book.isEmpty()) {
                Drops.pop(level, pos.centre().add(0, 0.5, 0), book);
            }
        }

        @Override
        protected void read(CompoundTag nbt) {
            book = ItemStack.fromField(nbt, BOOK);
            page = Math.min(Math.max(nbt.getInt(PAGE, 0), 0), pages() - 1);
            nbt.remove(BOOK);
            nbt.remove(PAGE);
        }

        @Override
        protected void write(CompoundTag nbt) {
            if (!book.isEmpty()) {
                book.writeField(nbt, BOOK).putInt(PAGE, page);
            }
        }

        private int signal() {
            float progress = pages() > 1 ? page / (pages() - 1f) : 1;
            return (int) (progress * 14) + (book.isIn("lectern_books") ? 1 : 0);
        }

        private int pages() {
            String content = book.components().contains("minecraft:written_book_content")
                    ? "minecraft:written_book_content"
                    : "minecraft:writable_book_content";
            return book.components()
                    .getCompound(content)
                    .getList("pages")
                    .values()
                    .size();
        }
    }
}

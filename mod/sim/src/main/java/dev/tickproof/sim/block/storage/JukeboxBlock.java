package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Holds one music disc, and gives power while it plays. A comparator reads which disc it is. */
public final class JukeboxBlock extends ContainerBlock {
    private static final Property<Boolean> HAS_RECORD = new Property<>("has_record");

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new JukeboxBlockEntity(level, pos, state.type());
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(
                level.blockEntities().get(pos) instanceof JukeboxBlockEntity jukebox && jukebox.isPlaying());
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (state.get(HAS_RECORD) || click.held().item().songSignal() == 0) {
            return InteractionResult.TRY_WITH_EMPTY_HAND;
        }
        slots(level, pos, state).set(0, click.takeOne());
        return InteractionResult.SUCCESS;
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (state.get(HAS_RECORD) && level.blockEntities().get(pos) instanceof JukeboxBlockEntity jukebox) {
            jukebox.eject();
        }
        return state.get(HAS_RECORD);
    }

    private static final class JukeboxBlockEntity extends BaseContainerBlockEntity implements TickingBlockEntity {
        private static final String DISC = "RecordItem";
        private static final String PLAYED = "ticks_since_song_started";
        private static final int NOT_PLAYING = -1;
        private static final int END_PADDING = 20;

        private long played = NOT_PLAYING;

        JukeboxBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, 1);
        }

        @Override
        public void set(int slot, ItemStack disc) {
            super.set(slot, disc);
            if (state().type().has(HAS_RECORD)) {
                level.setBlock(pos, state().with(HAS_RECORD, !disc.isEmpty()), UpdateFlags.SHAPES_ONLY);
            }
            play(disc.isEmpty() ? NOT_PLAYING : 0);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            return isEmpty() && stack.item().songSignal() > 0;
        }

        @Override
        public boolean canTakeItem(Container taker, int slot) {
            return !taker.all(stack -> !stack.isEmpty());
        }

        @Override
        public int signal() {
            return get(0).item().songSignal();
        }

        @Override
        public boolean tick() {
            if (isPlaying() && played++ >= Math.ceil(get(0).item().songSeconds() * 20) + END_PADDING) {
                play(NOT_PLAYING);
            }
            return isPlaying();
        }

        @Override
        public void blockRemoved() {
            eject();
        }

        @Override
        protected void read(CompoundTag nbt) {
            inventory()
                    .set(0, nbt.remove(DISC) instanceof CompoundTag disc ? ItemStack.fromNbt(disc) : ItemStack.EMPTY);
            played = isEmpty() ? NOT_PLAYING : nbt.getLong(PLAYED, NOT_PLAYING);
            nbt.remove(PLAYED);
        }

        @Override
        protected void write(CompoundTag nbt) {
            if (!isEmpty()) {
                nbt.put(DISC, get(0).writeTo(new CompoundTag()));
            }
            if (isPlaying()) {
                nbt.putLong(PLAYED, played);
            }
        }

        private boolean isPlaying() {
            return played >= 0;
        }

        private void play(int from) {
            played = from;
            level.updates().around(pos, state().type());
            changed();
        }

        private void eject() {
            ItemStack disc = get(0);
            if (!disc.isEmpty()) {
                set(0, ItemStack.EMPTY);
                Drops.pop(level, pos.centre().add(0, 0.51, 0), disc);
            }
        }
    }
}

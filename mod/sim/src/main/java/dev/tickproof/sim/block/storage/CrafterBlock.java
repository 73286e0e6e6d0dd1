package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills its enabled slots evenly, and a comparator counts those that are filled or disabled. It does not craft. */
public final class CrafterBlock extends ContainerBlock {
    private static final Property<Boolean> TRIGGERED = new Property<>("triggered");
    private static final Property<Boolean> CRAFTING = new Property<>("crafting");
    private static final int SLOTS = 9;

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new CrafterBlockEntity(level, pos, state.type());
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos);
        if (powered && !state.get(TRIGGERED)) {
            level.notModelled(pos, "a powered crafter would craft");
            level.setBlock(pos, state.with(TRIGGERED, true), UpdateFlags.SHAPES_ONLY);
        } else if (!powered && state.get(TRIGGERED)) {
            level.setBlock(pos, state.with(TRIGGERED, false).with(CRAFTING, false), UpdateFlags.SHAPES_ONLY);
        }
    }

    private static final class CrafterBlockEntity extends BaseContainerBlockEntity {
        private Set<Integer> disabled = Set.of();

        CrafterBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, SLOTS);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            ItemStack present = get(slot);
            return !isDisabled(slot)
                    && (present.isEmpty() || IntStream.range(slot + 1, SLOTS).noneMatch(it -> hasFewer(it, present)));
        }

        @Override
        public int signal() {
            return (int) IntStream.range(0, SLOTS)
                    .filter(slot -> isDisabled(slot) || !get(slot).isEmpty())
                    .count();
        }

        @Override
        protected void read(CompoundTag nbt) {
            super.read(nbt);
            disabled = nbt.get("disabled_slots") instanceof Tag.IntArrayTag(int[] slots)
                    ? IntStream.of(slots)
                            .filter(slot -> slot >= 0
                                    && slot < SLOTS
                                    && inventory().stored(slot).isEmpty())
                            .boxed()
                            .collect(Collectors.toSet())
                    : Set.of();
        }

        private boolean isDisabled(int slot) {
            return disabled.contains(slot);
        }

        private boolean hasFewer(int slot, ItemStack than) {
            ItemStack stack = get(slot);
            return !isDisabled(slot) && (stack.isEmpty() || (stack.stacksWith(than) && stack.count() < than.count()));
        }
    }
}

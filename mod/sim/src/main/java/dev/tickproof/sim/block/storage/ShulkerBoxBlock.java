package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.List;
import java.util.stream.IntStream;

/** A container that keeps its items when it breaks, and takes no other shulker box. */
public final class ShulkerBoxBlock extends ContainerBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ShulkerBoxBlockEntity(level, pos, state.type());
    }

    private static final class ShulkerBoxBlockEntity extends BaseContainerBlockEntity {
        ShulkerBoxBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, CHEST_SLOTS);
        }

        @Override
        public boolean canPlaceItem(int slot, ItemStack stack) {
            return !stack.item().id().endsWith("shulker_box");
        }

        @Override
        public void blockRemoved() {}

        @Override
        public CompoundTag dropComponents() {
            List<CompoundTag> entries = IntStream.range(0, size())
                    .filter(slot -> !get(slot).isEmpty())
                    .mapToObj(slot -> new CompoundTag()
                            .putInt("slot", slot)
                            .put("item", get(slot).writeTo(new CompoundTag())))
                    .toList();
            CompoundTag components = super.dropComponents();
            return entries.isEmpty() ? components : components.put("minecraft:container", ListTag.of(entries));
        }

        @Override
        protected void write(CompoundTag nbt) {
            if (IntStream.range(0, size())
                    .anyMatch(slot -> !inventory().stored(slot).isEmpty())) {
                super.write(nbt);
            }
        }
    }
}

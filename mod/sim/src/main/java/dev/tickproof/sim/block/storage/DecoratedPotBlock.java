package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;

/** Holds one stack, to which a click adds one item. */
public final class DecoratedPotBlock extends ContainerBlock {
    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new DecoratedPotBlockEntity(level, pos, state.type());
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        Container pot = slots(level, pos, state);
        if (!click.held().isEmpty() && Transfers.insert(click.held().withCount(1), pot, null, null) == 0) {
            click.takeOne();
        }
        return InteractionResult.SUCCESS;
    }

    private static final class DecoratedPotBlockEntity extends BaseContainerBlockEntity {
        private static final String ITEM = "item";

        DecoratedPotBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block, 1);
        }

        @Override
        protected void read(CompoundTag nbt) {
            ItemStack stack = ItemStack.fromField(nbt, ITEM);
            nbt.remove(ITEM);
            super.read(nbt);
            inventory().set(0, stack);
        }

        @Override
        protected void write(CompoundTag nbt) {
            inventory().stored(0).writeField(nbt, ITEM);
        }
    }
}

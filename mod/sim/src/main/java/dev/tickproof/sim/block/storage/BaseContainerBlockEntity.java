package dev.tickproof.sim.block.storage;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.Inventory;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.world.Level;

/** The items of a container block. */
class BaseContainerBlockEntity extends BlockEntity implements InventoryContainer {
    private final Inventory inventory;

    BaseContainerBlockEntity(Level level, BlockPos pos, BlockType block, int slots) {
        super(level, pos, block);
        inventory = new Inventory(slots, what -> level.notModelled(pos, what));
    }

    @Override
    public final Inventory inventory() {
        return inventory;
    }

    @Override
    public final Holder holder() {
        return new Holder.Block(pos);
    }

    @Override
    public final void changed() {
        level.blockEntities().markChanged();
        level.updates().comparators(pos, state().type());
    }

    @Override
    public void blockRemoved() {
        Drops.spill(level, pos, inventory);
    }

    @Override
    protected void read(CompoundTag nbt) {
        inventory.read(nbt);
        nbt.remove("Items");
    }

    @Override
    protected void write(CompoundTag nbt) {
        inventory.write(nbt);
    }
}

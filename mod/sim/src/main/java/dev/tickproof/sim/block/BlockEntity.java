package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;

/** The data of one block beyond its state. What no rule reads, such as a sign's text or a name, is kept as given. */
public class BlockEntity {
    protected final Level level;
    protected final BlockPos pos;

    private final String id;
    private CompoundTag kept = new CompoundTag();

    public BlockEntity(Level level, BlockPos pos, BlockType block) {
        this.level = level;
        this.pos = pos;
        id = block.blockEntity();
    }

    public final BlockPos pos() {
        return pos;
    }

    /** Its data as {@code data get block} shows it. */
    public final CompoundTag save() {
        CompoundTag nbt = kept.copy();
        write(nbt);
        return nbt.put("components", nbt.getCompound("components"))
                .putString("id", id)
                .putInt("x", pos.x())
                .putInt("y", pos.y())
                .putInt("z", pos.z());
    }

    /** Its data for the world's save, including state that {@code data get block} does not show. */
    public CompoundTag saveExactly() {
        return save();
    }

    /** Replaces its data, or refuses and keeps it. */
    public final void load(CompoundTag nbt) {
        CompoundTag rest = nbt.copy();
        read(rest);
        kept = rest;
    }

    /** Called before it is removed with its block, unless {@code NO_SPILL} is set. */
    public void blockRemoved() {}

    /** The components of the item that the block drops. */
    public CompoundTag dropComponents() {
        CompoundTag components = new CompoundTag();
        return kept.contains("CustomName")
                ? components.put("minecraft:custom_name", kept.get("CustomName").copy())
                : components;
    }

    /** Reads the fields that rules use. It must remove from {@code nbt} any that {@link #write} may omit. */
    protected void read(CompoundTag nbt) {}

    protected void write(CompoundTag nbt) {}

    protected final BlockState state() {
        return level.getBlock(pos);
    }
}

package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.storage.TagValueInput;
import net.minecraft.world.level.storage.ValueInput;

public class BlockEntity {
    public Runnable onTick = () -> {};

    private final Level level;
    private final BlockPos pos;
    private CompoundTag data = new CompoundTag();

    public BlockEntity(Level level, BlockPos pos) {
        this.level = level;
        this.pos = pos;
    }

    public BlockPos getBlockPos() {
        return pos;
    }

    public Level getLevel() {
        return level;
    }

    public CompoundTag saveWithFullMetadata(HolderLookup.Provider registries) {
        return new CompoundTag(data.value().copy().putString("id", "minecraft:chest"));
    }

    public void loadWithComponents(ValueInput input) {
        data = ((TagValueInput) input).tag();
    }
}

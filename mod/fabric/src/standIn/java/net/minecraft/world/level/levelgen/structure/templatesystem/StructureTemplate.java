package net.minecraft.world.level.levelgen.structure.templatesystem;

import net.minecraft.core.BlockPos;
import net.minecraft.core.HolderGetter;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.ServerLevelAccessor;
import net.minecraft.world.level.block.Block;

/** Notes what it was asked to place. */
public class StructureTemplate {
    private CompoundTag structure;

    public void load(HolderGetter<Block> blocks, CompoundTag tag) {
        structure = tag;
    }

    public boolean placeInWorld(
            ServerLevelAccessor level,
            BlockPos origin,
            BlockPos reference,
            StructurePlaceSettings settings,
            RandomSource random,
            int flags) {
        String how = " known shape " + settings.knownShape + " flags " + flags + " ";
        return ((Level) level).journal.add("structure at " + origin + how + structure.value());
    }
}

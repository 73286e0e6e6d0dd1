package net.minecraft.world.level.levelgen.structure.templatesystem;

import net.minecraft.core.BlockPos;
import net.minecraft.util.RandomSource;

public class StructurePlaceSettings {
    boolean knownShape;

    public StructurePlaceSettings setKnownShape(boolean known) {
        knownShape = known;
        return this;
    }

    public RandomSource getRandom(BlockPos pos) {
        return new RandomSource() {};
    }
}

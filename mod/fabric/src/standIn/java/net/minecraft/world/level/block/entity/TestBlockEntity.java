package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;

public class TestBlockEntity extends BlockEntity {
    public boolean triggered;

    public TestBlockEntity(Level level, BlockPos pos) {
        super(level, pos);
    }

    public boolean hasTriggered() {
        return triggered;
    }
}

package net.minecraft.world.level.block.state;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.Container;
import net.minecraft.world.level.BlockGetter;
import net.minecraft.world.level.Level;

public record BlockState(String text) {
    private static final Map<String, BlockState> ALL = new HashMap<>();
    public static final BlockState AIR = of("minecraft:air");

    public static BlockState of(String text) {
        return ALL.computeIfAbsent(text, BlockState::new);
    }

    public boolean hasAnalogOutputSignal() {
        return text.contains("chest");
    }

    public int getAnalogOutputSignal(Level level, BlockPos pos, Direction side) {
        return ((Container) level.getBlockEntity(pos)).getItem(0).getCount();
    }

    public boolean isRedstoneConductor(BlockGetter level, BlockPos pos) {
        return text.contains("stone");
    }
}

package net.minecraft.world.level.block.state;

import java.util.HashMap;
import java.util.Map;

public record BlockState(String text) {
    private static final Map<String, BlockState> ALL = new HashMap<>();
    public static final BlockState AIR = of("minecraft:air");

    public static BlockState of(String text) {
        return ALL.computeIfAbsent(text, BlockState::new);
    }
}

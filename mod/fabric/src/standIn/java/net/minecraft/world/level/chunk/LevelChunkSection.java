package net.minecraft.world.level.chunk;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;

public class LevelChunkSection {
    private final Map<BlockPos, BlockState> states = new HashMap<>();

    public BlockState get(BlockPos pos) {
        return states.getOrDefault(pos, BlockState.AIR);
    }

    public BlockState setBlockState(int x, int y, int z, BlockState state) {
        return Objects.requireNonNullElse(states.put(new BlockPos(x, y, z), state), BlockState.AIR);
    }
}

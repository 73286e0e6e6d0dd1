package net.minecraft.world.level.chunk;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;

/** Holds all of a level's blocks. */
public class LevelChunk {
    public final LevelChunkSection section = new LevelChunkSection();
    public final Map<BlockPos, BlockEntity> blockEntities = new LinkedHashMap<>();

    /** How other blocks react to a change, before {@link #setBlockState} returns. */
    public Consumer<BlockPos> reaction = _ -> {};

    private final Level level;

    public LevelChunk(Level level) {
        this.level = level;
    }

    public Level getLevel() {
        return level;
    }

    public BlockState setBlockState(BlockPos pos, BlockState state, int flags) {
        BlockState previous = section.setBlockState(pos.getX(), pos.getY(), pos.getZ(), state);
        if (previous == state) {
            return null;
        }
        reaction.accept(pos);
        return previous;
    }

    public void tickBlockEntities() {
        blockEntities.values().forEach(blockEntity -> new BoundTickingBlockEntity<>(blockEntity).tick());
    }

    private static final class BoundTickingBlockEntity<T extends BlockEntity> {
        private final T blockEntity;

        BoundTickingBlockEntity(T blockEntity) {
            this.blockEntity = blockEntity;
        }

        public void tick() {
            blockEntity.onTick.run();
        }
    }
}

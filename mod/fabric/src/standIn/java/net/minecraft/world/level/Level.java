package net.minecraft.world.level;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.core.HolderLookup;
import net.minecraft.core.Registry;
import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.entity.HopperBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.phys.BlockHitResult;

public abstract class Level implements BlockGetter {
    /** What was done to the level that no hook shows. */
    public final List<String> journal = new ArrayList<>();

    public final LevelChunk chunk;
    public final Map<UUID, Entity> entities = new LinkedHashMap<>();
    public long gameTime;

    private final ResourceKey<Level> dimension;

    @SuppressWarnings("this-escape")
    protected Level(String name) {
        dimension = new ResourceKey<>(new Identifier(name));
        chunk = new LevelChunk(this);
    }

    public ResourceKey<Level> dimension() {
        return dimension;
    }

    public long getGameTime() {
        return gameTime;
    }

    public BlockState getBlockState(BlockPos pos) {
        return chunk.section.get(pos);
    }

    public boolean setBlock(BlockPos pos, BlockState state, int flags) {
        journal.add("set " + pos + " " + state.text() + " flags " + flags);
        return chunk.setBlockState(pos, state, flags) != null;
    }

    /** Makes a missing one, as the game does. */
    public BlockEntity getBlockEntity(BlockPos pos) {
        boolean wanted = getBlockState(pos).text().contains("chest");
        return chunk.blockEntities.computeIfAbsent(pos, _ -> wanted ? new HopperBlockEntity(this, pos) : null);
    }

    public boolean isInValidBounds(BlockPos pos) {
        return pos.getY() >= -64 && pos.getY() < 320;
    }

    /** An observer gives power to the cell that reads it from the south. */
    public int getSignal(BlockPos pos, Direction side) {
        return getBlockState(pos).text().contains("observer") && side == Direction.NORTH ? 15 : 0;
    }

    public void removeBlockEntity(BlockPos pos) {
        chunk.blockEntities.remove(pos);
    }

    public void blockEntityChanged(BlockPos pos) {
        journal.add("unsaved " + pos);
    }

    public Entity getEntity(UUID uuid) {
        return entities.get(uuid);
    }

    public <T> HolderLookup<T> holderLookup(ResourceKey<? extends Registry<? extends T>> registry) {
        return new HolderLookup<>() {};
    }

    /** Only the chunk at the origin is loaded. */
    public boolean hasChunk(int x, int z) {
        return x == 0 && z == 0;
    }

    public BlockHitResult clip(ClipContext ray) {
        return ray.from()
                .pointsTo(ray.to())
                .filter(point -> getBlockState(point.cell()) != BlockState.AIR)
                .map(point -> new BlockHitResult(point, Direction.NORTH, point.cell(), false))
                .findFirst()
                .orElse(new BlockHitResult(ray.to(), Direction.NORTH, null, false));
    }
}

package dev.tickproof.sim.save;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.entity.Entities;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.BlockGrid;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.LevelTicks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Turns a world into NBT and back. As in the game, queued block events and the tick list are not kept. */
final class LevelCodec {
    private LevelCodec() {}

    static CompoundTag encode(Level level) {
        List<Entity> unmounted = level.entityManager().inSectionOrder().stream()
                .filter(entity -> entity.vehicle().isEmpty())
                .toList();
        return new CompoundTag()
                .putLong("seed", level.seed())
                .putLong("game_time", level.gameTime())
                .putLong("day_time", level.dayTime())
                .put("game_rules", level.gameRules().save())
                .put("storage", level.commandStorage())
                .put(
                        "forced_chunks",
                        list(
                                level.forcedChunks(),
                                chunk ->
                                        new CompoundTag().putInt("x", chunk.x()).putInt("z", chunk.z())))
                .put("sections", encodeSections(level.grid()))
                .put("block_entities", list(level.blockEntities().all(), BlockEntity::saveExactly))
                .put(
                        "block_ticks",
                        list(
                                level.scheduledTicks().all(),
                                tick -> encodeTick(tick)
                                        .putString("block", tick.type().id())))
                .put(
                        "fluid_ticks",
                        list(
                                level.fluidTicks().all(),
                                tick -> encodeTick(tick)
                                        .putString("fluid", tick.type().id())))
                .put("entities", list(unmounted, Entity::saveWithId));
    }

    static Level decode(CompoundTag nbt, long earlierStarts) {
        Level level = new Level(nbt.getLong("seed", 0), earlierStarts, nbt.getLong("game_time", 0));
        level.setDayTime(nbt.getLong("day_time", 0));
        level.gameRules().load(nbt.getCompound("game_rules"));
        level.commandStorage().merge(nbt.getCompound("storage"));
        for (CompoundTag chunk : nbt.getList("forced_chunks").compounds()) {
            level.setChunkForced(new ChunkPos(chunk.getInt("x", 0), chunk.getInt("z", 0)), true);
        }
        for (CompoundTag section : nbt.getList("sections").compounds()) {
            decodeSection(level, section);
        }
        for (CompoundTag data : nbt.getList("block_entities").compounds()) {
            level.blockEntities().load(position(data), data);
        }
        for (CompoundTag tick : nbt.getList("block_ticks").compounds()) {
            long delay = tick.getLong("due", 0) - level.gameTime();
            level.scheduledTicks()
                    .schedule(
                            position(tick),
                            BlockType.of(tick.getString("block", "")),
                            delay,
                            tick.getInt("priority", 0));
        }
        for (CompoundTag tick : nbt.getList("fluid_ticks").compounds()) {
            long delay = tick.getLong("due", 0) - level.gameTime();
            level.fluidTicks().schedule(position(tick), Fluid.of(tick.getString("fluid", "")), delay, 0);
        }
        for (CompoundTag data : nbt.getList("entities").compounds()) {
            Entities.build(level, data).forEach(entity -> level.entityManager().add(entity, true));
        }
        return level;
    }

    private static ListTag encodeSections(BlockGrid grid) {
        List<CompoundTag> sections = new ArrayList<>();
        grid.forEachSection((corner, states) -> {
            Map<BlockState, Integer> palette = new LinkedHashMap<>();
            int[] cells = states.stream()
                    .mapToInt(state -> palette.computeIfAbsent(state, _ -> palette.size()))
                    .toArray();
            if (!palette.keySet().equals(Set.of(Blocks.AIR))) {
                sections.add(at(corner)
                        .put("palette", list(palette.keySet(), BlockState::toNbt))
                        .put("cells", new Tag.IntArrayTag(cells)));
            }
        });
        return ListTag.of(sections);
    }

    private static void decodeSection(Level level, CompoundTag section) {
        BlockPos corner = position(section);
        List<BlockState> palette = section.getList("palette").compounds().stream()
                .map(BlockState::fromNbt)
                .map(Behaviours::requireModelled)
                .toList();
        if (!(section.get("cells") instanceof Tag.IntArrayTag(int[] cells))
                || cells.length != BlockGrid.SECTION_CELLS
                || IntStream.of(cells).anyMatch(cell -> cell < 0 || cell >= palette.size())) {
            throw new GameRefusal("the blocks of the section at " + corner + " are damaged");
        }
        for (int index = 0; index < cells.length; index++) {
            level.loadBlock(BlockGrid.cellOf(corner, index), palette.get(cells[index]));
        }
    }

    private static CompoundTag encodeTick(LevelTicks.Tick<?> tick) {
        return at(tick.pos()).putLong("due", tick.due()).putInt("priority", tick.priority());
    }

    private static CompoundTag at(BlockPos pos) {
        return new CompoundTag().putInt("x", pos.x()).putInt("y", pos.y()).putInt("z", pos.z());
    }

    private static BlockPos position(CompoundTag nbt) {
        return new BlockPos(nbt.getInt("x", 0), nbt.getInt("y", 0), nbt.getInt("z", 0));
    }

    private static <T> ListTag list(Collection<T> things, Function<T, CompoundTag> encode) {
        return ListTag.of(things.stream().map(encode).toList());
    }
}

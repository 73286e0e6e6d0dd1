package dev.tickproof.sim.world;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.Ids;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** There are no random ticks here. This reports where a machine waits for one: an observer watches a growing plant. */
final class RandomTicks {
    private static final BlockType OBSERVER = BlockType.of("observer");
    private static final Set<String> GROWING = Stream.concat(
                    Stream.of("crops", "saplings").flatMap(tag -> GameData.get().blockTag(tag).orElseThrow().stream()),
                    Stream.of(
                                    "sugar_cane",
                                    "cactus",
                                    "bamboo",
                                    "bamboo_sapling",
                                    "kelp",
                                    "vine",
                                    "weeping_vines",
                                    "twisting_vines",
                                    "cave_vines",
                                    "cocoa",
                                    "nether_wart",
                                    "sweet_berry_bush",
                                    "chorus_flower",
                                    "budding_amethyst",
                                    "pointed_dripstone")
                            .map(Ids::qualify))
            .collect(Collectors.toUnmodifiableSet());

    private final Level level;
    private final Set<BlockPos> plants = new LinkedHashSet<>();
    private List<BlockPos> observed = List.of();
    private boolean stale = true;

    RandomTicks(Level level) {
        this.level = level;
    }

    void blockChanged(BlockPos pos, BlockState old, BlockState state) {
        if (!old.is(state.type())) {
            stale |= old.is(OBSERVER) || state.is(OBSERVER);
            stale |= grows(state) ? plants.add(pos) : !plants.isEmpty() && plants.remove(pos);
        }
    }

    void report() {
        if (stale && !(plants.isEmpty() && observed.isEmpty())) {
            observed = plants.stream().filter(this::isObserved).toList();
            stale = false;
        }
        for (BlockPos pos : observed) {
            if (level.chunks().ticksBlocksAt(pos)) {
                level.notModelled(pos, "an observer would see a plant grow");
            }
        }
    }

    private static boolean grows(BlockState state) {
        return GROWING.contains(state.type().id());
    }

    /** Whether an observer looks at it, or at a free cell that it could grow into. */
    private boolean isObserved(BlockPos plant) {
        Stream<BlockPos> free = Direction.ALL.stream()
                .map(side -> side.of(plant))
                .filter(cell -> level.getBlock(cell).type().isReplaceable());
        return Stream.concat(Stream.of(plant), free)
                .anyMatch(cell -> Direction.ALL.stream().anyMatch(side -> {
                    BlockState beside = level.getBlock(cell, side);
                    return beside.is(OBSERVER) && beside.get(FACING) == side.opposite();
                }));
    }
}

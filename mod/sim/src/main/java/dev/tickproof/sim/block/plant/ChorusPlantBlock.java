package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** A chorus plant and the game's {@code ChorusFlowerBlock}. They stand on end stone, or branch from a stem. */
final class ChorusPlantBlock implements BreaksNextTick {
    private static final BlockType STEM = BlockType.of("chorus_plant");
    private static final BlockType FLOWER = BlockType.of("chorus_flower");

    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        List<Direction> branches = Direction.HORIZONTAL.stream()
                .filter(side -> level.getBlock(pos, side).is(STEM))
                .toList();
        if (state.is(FLOWER)) {
            long open = Direction.HORIZONTAL.stream()
                    .filter(side -> level.getBlock(pos, side).isAir())
                    .count();
            return bears(below) || (below.isAir() && branches.size() == 1 && open == 3);
        }
        if (!branches.isEmpty()
                && !below.isAir()
                && !level.getBlock(pos, Direction.UP).isAir()) {
            return false;
        }
        return bears(below) || branches.stream().anyMatch(side -> bears(level.getBlock(side.of(pos), Direction.DOWN)));
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (state.is(FLOWER) && side == Direction.UP) {
            return state;
        }
        if (state.is(FLOWER) || !holds(level, pos, state)) {
            return BreaksNextTick.super.updateShape(level, pos, state, side, neighbour);
        }
        boolean joins = neighbour.is(STEM) || neighbour.is(FLOWER) || (side == Direction.DOWN && bears(neighbour));
        return state.with(Property.side(side), joins);
    }

    private static boolean bears(BlockState state) {
        return state.is(STEM) || state.type().isIn("supports_chorus_plant");
    }
}

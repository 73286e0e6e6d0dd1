package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Stands on itself, or on soil that has water beside it. */
final class SugarCaneBlock implements BreaksNextTick {
    @Override
    public boolean holds(Level level, BlockPos pos, BlockState state) {
        BlockPos ground = Direction.DOWN.of(pos);
        BlockType below = level.getBlock(ground).type();
        return below == state.type()
                || (below.isIn("supports_sugar_cane")
                        && Direction.HORIZONTAL.stream().anyMatch(side -> waters(level.getBlock(ground, side))));
    }

    private static boolean waters(BlockState state) {
        return state.fluid().isWater() || state.type().isIn("supports_sugar_cane_adjacently");
    }
}

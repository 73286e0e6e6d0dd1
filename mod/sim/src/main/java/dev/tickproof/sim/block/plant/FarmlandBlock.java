package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Farmland and the game's {@code DirtPathBlock}, which turn to dirt one tick after a solid block covers them. */
final class FarmlandBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == Direction.UP && isCovered(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (isPath(state) || isCovered(level, pos, state)) {
            level.setBlock(pos, BlockState.parse("dirt"), UpdateFlags.NORMAL);
        }
    }

    private static boolean isCovered(Level level, BlockPos pos, BlockState state) {
        BlockState above = level.getBlock(pos, Direction.UP);
        return above.isSolid()
                && !above.type().isIn("fence_gates")
                && (isPath(state) || !above.type().isIn("maintains_farmland"));
    }

    private static boolean isPath(BlockState state) {
        return state.type().name().equals("dirt_path");
    }
}

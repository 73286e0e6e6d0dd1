package dev.tickproof.sim.fluid;

import static dev.tickproof.sim.data.Property.HALF;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** Seagrass, and the game's {@code TallSeagrassBlock}, whose halves break together. */
public final class SeagrassBlock implements BlockBehaviour {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (!state.type().has(HALF)) {
            return isRooted(level, pos) ? state : Blocks.AIR;
        }
        boolean stands = state.get(HALF).equals("upper")
                ? level.getBlock(pos, Direction.DOWN) == state.with(HALF, "lower")
                : isRooted(level, pos) && (side != Direction.UP || neighbour == state.with(HALF, "upper"));
        return stands ? state : Blocks.AIR;
    }

    private static boolean isRooted(Level level, BlockPos pos) {
        BlockPos below = Direction.DOWN.of(pos);
        return level.isSturdy(below, Direction.UP, SupportType.FULL)
                && !level.getBlock(below).type().isIn("cannot_support_seagrass");
    }
}

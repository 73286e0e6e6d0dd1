package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.FallingBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** Concrete powder falls like sand, and sets in water or where water touches its top or a side. */
public final class ConcretePowderBlock extends FallingBlock {
    public static boolean is(BlockState state) {
        return Behaviours.of(state) instanceof ConcretePowderBlock;
    }

    /** What powder becomes when it takes the place of another block: concrete if it is wet there. */
    public static BlockState settled(Level level, BlockPos pos, BlockState powder, BlockState replaced) {
        boolean wet = replaced.fluid().isWater()
                || Direction.ALL.stream()
                        .anyMatch(side -> side != Direction.DOWN
                                && level.getBlock(pos, side).fluid().isWater()
                                && !level.isSturdy(side.of(pos), side.opposite(), SupportType.FULL));
        return wet ? BlockState.parse(powder.type().name().replace("_powder", "")) : powder;
    }

    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return settled(level, pos, state, level.getBlock(pos));
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState settled = settled(level, pos, state, state);
        return settled == state ? super.updateShape(level, pos, state, side, neighbour) : settled;
    }
}

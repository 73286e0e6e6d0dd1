package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.HALF;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** A door's two halves copy each other, and neither stands alone. */
public final class DoorBlock extends OpenableBlock {
    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == otherHalf(state)) {
            boolean paired = Behaviours.of(neighbour) instanceof DoorBlock && otherHalf(neighbour) != side;
            return paired ? neighbour.with(HALF, state.get(HALF)) : Blocks.AIR;
        }
        return side == Direction.DOWN && !level.isSturdy(side.of(pos), Direction.UP, SupportType.FULL)
                ? Blocks.AIR
                : state;
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (source != state.type()) {
            follow(
                    level,
                    pos,
                    state,
                    level.signals().isPowered(pos)
                            || level.signals().isPowered(otherHalf(state).of(pos)));
        }
    }

    private static Direction otherHalf(BlockState door) {
        return door.get(HALF).equals("lower") ? Direction.UP : Direction.DOWN;
    }
}

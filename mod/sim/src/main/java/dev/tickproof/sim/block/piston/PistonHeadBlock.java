package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.EXTENDED;
import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.TYPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** An extended piston's head. It passes updates to its base, and each breaks when the other is removed. */
public final class PistonHeadBlock implements BlockBehaviour {
    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (fits(state, level.getBlock(base(pos, state)))) {
            level.destroyBlock(base(pos, state), true);
        }
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side.opposite() == state.get(FACING) && !isHeld(level, pos, state) ? Blocks.AIR : state;
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (isHeld(level, pos, state)) {
            level.updates().at(base(pos, state), source);
        }
    }

    private static BlockPos base(BlockPos pos, BlockState head) {
        return head.get(FACING).of(pos, -1);
    }

    private static boolean isHeld(Level level, BlockPos pos, BlockState head) {
        BlockState base = level.getBlock(base(pos, head));
        return fits(head, base) || (base.is(Blocks.MOVING_PISTON) && base.get(FACING) == head.get(FACING));
    }

    private static boolean fits(BlockState head, BlockState base) {
        return base.is(head.get(TYPE).equals("sticky") ? Blocks.STICKY_PISTON : Blocks.PISTON)
                && base.get(EXTENDED)
                && base.get(FACING) == head.get(FACING);
    }
}

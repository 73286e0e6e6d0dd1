package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** Lichen and its like, and the game's {@code VineBlock}. Each face needs its own support, and the last one breaks it. */
final class MultifaceBlock implements BlockBehaviour {
    /** Whether the block on one side of a cell has a full face toward it. Leaves have. */
    static boolean canAttachTo(Level level, BlockPos pos, Direction side) {
        return level.isSturdy(side.of(pos), side.opposite(), SupportType.FULL)
                || level.getBlock(pos, side).collision().isSturdy(side.opposite(), SupportType.FULL);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        boolean vine = !state.type().has(Property.side(Direction.DOWN));
        if (vine && side == Direction.DOWN) {
            return state;
        }
        BlockState above = level.getBlock(pos, Direction.UP);
        BlockState updated = state;
        for (Direction face : vine ? Direction.ALL : List.of(side)) {
            boolean hangs = vine && face.isHorizontal() && above.is(state.type()) && hasFace(above, face);
            if (hasFace(state, face) && !hangs && !canAttachTo(level, pos, face)) {
                updated = updated.with(Property.side(face), false);
            }
        }
        BlockState left = updated;
        return Direction.ALL.stream().anyMatch(face -> hasFace(left, face)) ? left : Blocks.AIR;
    }

    private static boolean hasFace(BlockState state, Direction face) {
        return state.type().has(Property.side(face)) && state.get(Property.side(face));
    }
}

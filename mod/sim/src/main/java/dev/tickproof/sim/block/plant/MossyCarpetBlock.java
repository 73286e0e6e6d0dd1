package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.BOTTOM;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** Pale moss carpet, which also creeps up the faces beside it, for up to two blocks. */
final class MossyCarpetBlock implements BlockBehaviour {
    private static final String NONE = "none";

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        BlockState above = level.getBlock(pos, Direction.UP);
        boolean base = state.get(BOTTOM);
        if (base ? below.isAir() : !below.is(state.type()) || !below.get(BOTTOM)) {
            return Blocks.AIR;
        }
        BlockState updated = state;
        boolean bare = !base;
        for (Direction wall : Direction.HORIZONTAL) {
            Property<String> face = Property.connection(wall);
            boolean grows = MultifaceBlock.canAttachTo(level, pos, wall)
                    && (base || (covers(state, face) && covers(below, face)));
            boolean tall = above.is(state.type()) && !above.get(BOTTOM) && covers(above, face);
            updated = updated.with(face, !grows ? NONE : tall ? "tall" : "low");
            bare &= !grows;
        }
        return bare ? Blocks.AIR : updated;
    }

    private static boolean covers(BlockState carpet, Property<String> face) {
        return !carpet.get(face).equals(NONE);
    }
}

package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** Which blocks and faces stop a fluid: static methods of the game's {@code FlowingFluid}. */
final class FluidBarriers {
    /** Entities pass through these, but fluids do not. */
    private static final Set<String> WATERPROOF =
            Set.of("bubble_column", "end_gateway", "end_portal", "nether_portal", "structure_void", "sugar_cane");

    private FluidBarriers() {}

    /** Whether a fluid could wash the block away, or waterlog it. */
    static boolean canHoldAnyFluid(BlockState state) {
        return state.isAir()
                || Waterlogging.isContainer(state)
                || !(state.blocksMotion()
                        || WATERPROOF.contains(state.type().name())
                        || state.type().isIn("doors"));
    }

    /** Whether the collision shapes of a block and its neighbour leave a gap in the face between them. */
    static boolean canPassThroughWall(Level level, BlockPos pos, BlockState state, Direction side) {
        Shape own = shape(level, pos, state);
        Shape other = shape(level, side.of(pos), level.getBlock(pos, side));
        return !own.isCube() && !other.isCube() && !own.closesFaceWith(other, side);
    }

    private static Shape shape(Level level, BlockPos pos, BlockState state) {
        return Behaviours.of(state).collisionShape(level, pos, state, null);
    }
}

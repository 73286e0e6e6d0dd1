package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** What all rails share: they join their neighbours when placed, and break when they lose their support. */
public abstract class BaseRailBlock implements BlockBehaviour {
    public static boolean is(BlockState state) {
        return Behaviours.of(state) instanceof BaseRailBlock;
    }

    /** Only the plain rail can curve, and it is the only rail without a {@code powered} property. */
    static boolean canCurve(BlockState rail) {
        return !rail.type().has(POWERED);
    }

    /** Whether the block below can hold a rail. */
    static boolean hasSupport(Level level, BlockPos pos) {
        return level.isSturdy(Direction.DOWN.of(pos), Direction.UP, SupportType.RIGID);
    }

    @Override
    public BlockState getStateForPlacement(Level level, BlockPos pos, BlockState state, Direction otherHalf) {
        return hasSupport(level, pos) ? state : Blocks.AIR;
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            onShapeChosen(level, pos, new RailState(level, pos, state).place(true));
        }
    }

    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (byPiston) {
            return;
        }
        if (RailShape.of(state).isSlope()) {
            level.updates().around(Direction.UP.of(pos), state.type());
        }
        if (!canCurve(state)) {
            level.updates().around(pos, state.type());
            level.updates().around(Direction.DOWN.of(pos), state.type());
        }
    }

    @Override
    public final void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (!level.getBlock(pos).is(state.type())) {
            return;
        }
        RailShape track = RailShape.of(state);
        if (hasSupport(level, pos) && (!track.isSlope() || hasSupport(level, track.beyond(pos, track.uphill())))) {
            updateState(level, pos, state, source);
        } else {
            level.destroyBlock(pos, true);
        }
    }

    /** Called after a new rail has chosen its shape. */
    void onShapeChosen(Level level, BlockPos pos, BlockState state) {
        if (!canCurve(state)) {
            level.updates().at(pos, state, state.type());
        }
    }

    /** Handles a neighbour update, once the rail is known to have its support. */
    void updateState(Level level, BlockPos pos, BlockState state, BlockType source) {}
}

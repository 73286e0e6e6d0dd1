package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Support;
import dev.tickproof.sim.world.Level;

/** What all rails share: they join their neighbours when placed, and break when they lose their support. */
public abstract class Rail implements Behaviour {
    public static boolean is(BlockState state) {
        return Behaviours.of(state) instanceof Rail;
    }

    /** Only the plain rail can curve, and it is the one that takes no power. */
    static boolean canCurve(BlockState rail) {
        return !rail.type().has(POWERED);
    }

    /** Whether there is a rim to lie on below a cell. */
    static boolean hasBed(Level level, BlockPos pos) {
        return level.isSturdy(Direction.DOWN.of(pos), Direction.UP, Support.RIM);
    }

    @Override
    public void placed(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            laid(level, pos, new Joint(level, pos, state).lay(true));
        }
    }

    @Override
    public void removed(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (byPiston) {
            return;
        }
        if (Track.of(state).isSlope()) {
            level.updates().around(Direction.UP.of(pos), state.type());
        }
        if (!canCurve(state)) {
            level.updates().around(pos, state.type());
            level.updates().around(Direction.DOWN.of(pos), state.type());
        }
    }

    @Override
    public final void neighbourChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (!level.getBlock(pos).is(state.type())) {
            return;
        }
        Track track = Track.of(state);
        if (hasBed(level, pos) && (!track.isSlope() || hasBed(level, track.beyond(pos, track.uphill())))) {
            react(level, pos, state, source);
        } else {
            level.destroyBlock(pos, true);
        }
    }

    /** After a new rail has taken its shape. */
    void laid(Level level, BlockPos pos, BlockState state) {
        if (!canCurve(state)) {
            level.updates().at(pos, state, state.type());
        }
    }

    /** A neighbour update that the rail has survived. */
    void react(Level level, BlockPos pos, BlockState state, BlockType source) {}
}

package dev.tickproof.sim.block.decoration;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.FallingBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** Pointed dripstone and sulfur spikes. Without support, one that stands breaks and one that hangs falls. */
final class SpeleothemBlock implements BlockBehaviour {
    private static final Property<String> THICKNESS = new Property<>("thickness");
    private static final Property<String> POINTS = new Property<>("vertical_direction");
    private static final String TIP = "tip";
    private static final String MERGE = "tip_merge";

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        Direction tip = tipOf(state);
        boolean hangs = tip == Direction.DOWN;
        if (side.isHorizontal() || (hangs && level.scheduledTicks().hasScheduledTick(pos, state.type()))) {
            return state;
        }
        if (side == tip.opposite() && !isSupported(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), hangs ? 2 : 1);
            return state;
        }
        return state.with(THICKNESS, thickness(level, pos, state));
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (tipOf(state) == Direction.UP) {
            if (!isSupported(level, pos, state)) {
                level.destroyBlock(pos, true);
            }
            return;
        }
        for (BlockPos at = pos; points(level.getBlock(at), state, Direction.DOWN); at = Direction.DOWN.of(at)) {
            FallingBlock.fall(level, at, level.getBlock(at));
        }
    }

    @Override
    public boolean canLand(Level level, BlockPos pos, BlockState state) {
        return isSupported(level, pos, state);
    }

    private static String thickness(Level level, BlockPos pos, BlockState state) {
        Direction tip = tipOf(state);
        BlockState ahead = level.getBlock(pos, tip);
        if (points(ahead, state, tip.opposite())) {
            return state.get(THICKNESS).equals(MERGE) || ahead.get(THICKNESS).equals(MERGE) ? MERGE : TIP;
        }
        if (!points(ahead, state, tip)) {
            return TIP;
        }
        if (ahead.get(THICKNESS).startsWith(TIP)) {
            return "frustum";
        }
        return points(level.getBlock(pos, tip.opposite()), state, tip) ? "middle" : "base";
    }

    private static boolean isSupported(Level level, BlockPos pos, BlockState state) {
        Direction tip = tipOf(state);
        BlockPos root = tip.of(pos, -1);
        return level.isSturdy(root, tip, SupportType.FULL) || points(level.getBlock(root), state, tip);
    }

    private static boolean points(BlockState other, BlockState kind, Direction way) {
        return other.is(kind.type()) && tipOf(other) == way;
    }

    private static Direction tipOf(BlockState state) {
        return state.get(POINTS).equals("up") ? Direction.UP : Direction.DOWN;
    }
}

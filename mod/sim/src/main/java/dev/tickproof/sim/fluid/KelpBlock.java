package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** The tip and the stem of kelp, which turn into each other. Without support, one cell breaks in each tick. */
public final class KelpBlock implements NeedsSupport {
    private static final BlockType TIP = BlockType.of("kelp");
    private static final BlockType STEM = BlockType.of("kelp_plant");
    private static final Property<Integer> AGE = new Property<>("age");
    private static final int MAX_AGE = 25;

    @Override
    public Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        BlockState below = level.getBlock(support);
        return isKelp(below)
                || (!below.type().isIn("cannot_support_kelp") && NeedsSupport.super.holds(level, support, face));
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (side == Direction.DOWN && !isSupported(level, pos, state)) {
            level.scheduledTicks().schedule(pos, state.type(), 1);
        }
        if (side != Direction.UP || isKelp(neighbour) == state.is(STEM)) {
            return state;
        }
        return state.is(TIP)
                ? STEM.defaultState()
                : TIP.defaultState().with(AGE, level.random().nextInt(MAX_AGE));
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (!isSupported(level, pos, state)) {
            level.destroyBlock(pos, true);
        }
    }

    private static boolean isKelp(BlockState state) {
        return state.is(TIP) || state.is(STEM);
    }
}

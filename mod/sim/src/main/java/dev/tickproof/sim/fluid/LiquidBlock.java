package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;

/** The blocks water and lava. Any update starts a flow, and lava hardens where water touches it. */
public final class LiquidBlock implements BlockBehaviour {
    private static final int BUBBLE_COLUMN_DELAY = 20;
    private static final List<Direction> MIXING_ORDER =
            List.of(Direction.UP, Direction.NORTH, Direction.SOUTH, Direction.WEST, Direction.EAST);

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        react(level, pos, state);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        react(level, pos, state);
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        if (state.fluid().isSource() || neighbour.fluid().isSource()) {
            FlowingFluid.schedule(level, pos, state.fluid().type());
        }
        if (side == Direction.DOWN) {
            scheduleBubbles(level, pos, state, neighbour);
        }
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        BubbleColumnBlock.updateColumn(level, pos);
    }

    private static void react(Level level, BlockPos pos, BlockState state) {
        String rock = state.is(Blocks.LAVA) ? hardened(level, pos, state) : null;
        if (rock != null) {
            level.setBlock(pos, BlockState.parse(rock), UpdateFlags.NORMAL);
        } else {
            FlowingFluid.schedule(level, pos, state.fluid().type());
            scheduleBubbles(level, pos, state, level.getBlock(pos, Direction.DOWN));
        }
    }

    /** The block that lava turns into where it is, or null. */
    private static String hardened(Level level, BlockPos pos, BlockState lava) {
        boolean onSoulSoil = level.getBlock(pos, Direction.DOWN).type().name().equals("soul_soil");
        for (Direction side : MIXING_ORDER) {
            BlockState neighbour = level.getBlock(pos, side);
            if (neighbour.fluid().isWater()) {
                return lava.fluid().isSource() ? "obsidian" : "cobblestone";
            }
            if (onSoulSoil && neighbour.type().name().equals("blue_ice")) {
                return "basalt";
            }
        }
        return null;
    }

    private static void scheduleBubbles(Level level, BlockPos pos, BlockState state, BlockState below) {
        if (state.fluid().type() == Fluid.WATER && BubbleColumnBlock.isBase(below)) {
            level.scheduledTicks().schedule(pos, state.type(), BUBBLE_COLUMN_DELAY);
        }
    }
}

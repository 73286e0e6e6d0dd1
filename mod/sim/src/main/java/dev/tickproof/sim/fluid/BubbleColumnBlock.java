package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Still water that lifts entities over soul sand, and drags them down over magma. A column changes all at once. */
public final class BubbleColumnBlock implements BlockBehaviour {
    private static final Property<Boolean> DRAG = new Property<>("drag");
    private static final String DRAGS_DOWN = "enables_bubble_column_drag_down";
    private static final String PUSHES_UP = "enables_bubble_column_push_up";
    private static final int DELAY = 5;

    static boolean isBase(BlockState state) {
        return state.type().isIn(DRAGS_DOWN) || state.type().isIn(PUSHES_UP);
    }

    /** Makes a cell, and the still water above it, agree with the block below it. */
    static void updateColumn(Level level, BlockPos foot) {
        if (!canOccupy(level.getBlock(foot))) {
            return;
        }
        BlockState column = columnOver(level.getBlock(foot, Direction.DOWN));
        level.setBlock(foot, column, UpdateFlags.SHAPES_ONLY);
        BlockPos pos = Direction.UP.of(foot);
        while (canOccupy(level.getBlock(pos)) && level.setBlock(pos, column, UpdateFlags.SHAPES_ONLY)) {
            pos = Direction.UP.of(pos);
        }
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        boolean canGrow = side == Direction.UP && neighbour == FluidState.WATER.block();
        if (side == Direction.DOWN
                || canGrow
                || !columnOver(level.getBlock(pos, Direction.DOWN)).is(state.type())) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
        return state;
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        updateColumn(level, pos);
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        BlockState above = level.getBlock(pos, Direction.UP);
        entity.inBubbleColumn(
                state.get(DRAG), above.collision().isEmpty() && above.fluid().isEmpty());
    }

    @Override
    public void entityLeft(Level level, BlockPos pos, BlockState state, Entity entity) {}

    private static boolean canOccupy(BlockState state) {
        return state.is(Blocks.BUBBLE_COLUMN) || state == FluidState.WATER.block();
    }

    private static BlockState columnOver(BlockState below) {
        if (isBase(below)) {
            return Blocks.BUBBLE_COLUMN.defaultState().with(DRAG, below.type().isIn(DRAGS_DOWN));
        }
        return below.is(Blocks.BUBBLE_COLUMN) ? below : FluidState.WATER.block();
    }
}

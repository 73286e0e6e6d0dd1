package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;

/**
 * The two ways in which blocks hear of each other. A neighbour update says that something nearby may have changed; a
 * shape update shows a block its new neighbour and lets it answer with another state.
 */
public final class Updates {
    private final Level level;
    private final BlockWriter writer;
    private final UpdateQueue queue = new UpdateQueue();

    Updates(Level level, BlockWriter writer) {
        this.level = level;
        this.writer = writer;
    }

    /** Sends a neighbour update to one cell. */
    public void at(BlockPos pos, BlockType source) {
        queue.submit(() -> {
            deliver(pos, level.getBlock(pos), source);
            return false;
        });
    }

    /** Sends a neighbour update to a block as it is now, even if it has changed by the time the update runs. */
    public void at(BlockPos pos, BlockState state, BlockType source) {
        queue.submit(() -> {
            deliver(pos, state, source);
            return false;
        });
    }

    /** Sends neighbour updates to the six cells around one. */
    public void around(BlockPos pos, BlockType source) {
        queue.submit(new Around(pos, source, null));
    }

    /** Sends neighbour updates to five of the cells around one. */
    public void aroundExcept(BlockPos pos, BlockType source, Direction skipped) {
        queue.submit(new Around(pos, source, skipped));
    }

    /** Sends neighbour updates around each of the six cells around one. */
    public void aroundNeighbours(BlockPos pos, BlockType source) {
        for (Direction side : Direction.ALL) {
            around(side.of(pos), source);
        }
    }

    /** Updates the block that a diode or observer powers, and then that block's other neighbours. */
    public void output(BlockPos pos, BlockType source, Direction toward) {
        at(toward.of(pos), source);
        aroundExcept(toward.of(pos), source, toward.opposite());
    }

    /** Updates the comparators that could read a cell, directly or through a conductor. */
    public void comparators(BlockPos pos, BlockType source) {
        for (Direction side : Direction.HORIZONTAL) {
            BlockPos reader = side.of(pos, level.getBlock(side.of(pos)).conducts() ? 2 : 1);
            BlockState state = level.getBlock(reader);
            if (state.is(Blocks.COMPARATOR)) {
                at(reader, state, source);
            }
        }
    }

    /** Shows a state to the six blocks around its cell. */
    public void shapesAround(BlockPos pos, BlockState state) {
        shapesAround(pos, state, Write.SHAPES_ONLY, BlockWriter.SHAPE_DEPTH);
    }

    /** Sends the shape updates that a state owes to cells that are not next to it. */
    public void diagonalShapes(BlockPos pos, BlockState state) {
        diagonalShapes(pos, state, Write.SHAPES_ONLY, BlockWriter.SHAPE_DEPTH);
    }

    /** What a state would become in a cell, once it had seen all six neighbours. */
    public BlockState fitted(BlockPos pos, BlockState state) {
        BlockState fitted = state;
        for (Direction side : Direction.SHAPE_ORDER) {
            fitted = Behaviours.of(fitted).reshape(level, pos, fitted, side, level.getBlock(side.of(pos)));
        }
        return fitted;
    }

    void shapesAround(BlockPos pos, BlockState state, int flags, int depth) {
        for (Direction side : Direction.SHAPE_ORDER) {
            shape(side.of(pos), side.opposite(), state, flags, depth);
        }
    }

    void diagonalShapes(BlockPos pos, BlockState state, int flags, int depth) {
        Behaviours.of(state).forEachDiagonal(level, pos, state, (target, side) -> shape(target, side, level.getBlock(side.of(target)), flags, depth));
    }

    private void shape(BlockPos pos, Direction side, BlockState neighbour, int flags, int depth) {
        queue.submit(() -> {
            BlockState state = level.getBlock(pos);
            BlockState reshaped = Behaviours.of(state).reshape(level, pos, state, side, neighbour);
            if (reshaped != state && reshaped.isAir()) {
                writer.destroy(pos, true, depth);
            } else if (reshaped != state) {
                writer.set(pos, reshaped, flags, depth);
            }
            return false;
        });
    }

    private void deliver(BlockPos pos, BlockState state, BlockType source) {
        Behaviours.of(state).neighbourChanged(level, pos, state, source);
    }

    private final class Around implements UpdateQueue.Batch {
        private final BlockPos centre;
        private final BlockType source;
        private final Direction skipped;
        private int next;

        Around(BlockPos centre, BlockType source, Direction skipped) {
            this.centre = centre;
            this.source = source;
            this.skipped = skipped;
        }

        @Override
        public boolean runNext() {
            Direction side = Direction.NEIGHBOUR_ORDER.get(next++);
            if (side != skipped) {
                BlockPos pos = side.of(centre);
                deliver(pos, level.getBlock(pos), source);
            }
            return next < Direction.NEIGHBOUR_ORDER.size();
        }
    }
}

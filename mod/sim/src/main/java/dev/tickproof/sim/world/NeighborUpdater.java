package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.HashOrder;
import dev.tickproof.sim.fluid.Waterlogging;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends both kinds of block update. A neighbour update tells a block that something nearby may have changed. A shape
 * update gives a block its new neighbour, and the block returns the state that it should now have.
 */
public final class NeighborUpdater {
    private static final Direction[] NEIGHBOUR_ORDER = {
        Direction.WEST, Direction.EAST, Direction.DOWN, Direction.UP, Direction.NORTH, Direction.SOUTH
    };
    private static final Direction[] SHAPE_ORDER = {
        Direction.WEST, Direction.EAST, Direction.NORTH, Direction.SOUTH, Direction.DOWN, Direction.UP
    };

    private final Level level;
    private final BlockWriter writer;
    private final CollectingNeighborUpdater queue = new CollectingNeighborUpdater();
    private final RecentWireUpdates recent = new RecentWireUpdates();
    private boolean skipsRepeats = true;

    NeighborUpdater(Level level, BlockWriter writer) {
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

    /** Sends a neighbour update to this state, even if the block has changed by the time the update runs. */
    public void at(BlockPos pos, BlockState state, BlockType source) {
        queue.submit(() -> {
            deliver(pos, state, source);
            return false;
        });
    }

    /** Sends neighbour updates to the six cells around one. */
    public void around(BlockPos pos, BlockType source) {
        aroundExcept(pos, source, null);
    }

    /** Sends neighbour updates to five of the cells around one. */
    public void aroundExcept(BlockPos pos, BlockType source, Direction skipped) {
        queue.submit(new MultiNeighborUpdate(pos, NEIGHBOUR_ORDER) {
            @Override
            void update(BlockPos target, Direction side) {
                if (side != skipped) {
                    deliver(target, level.getBlock(target), source);
                }
            }
        });
    }

    /** Sends neighbour updates around each of the six cells around one. */
    public void aroundNeighbours(BlockPos pos, BlockType source) {
        for (Direction side : Direction.ALL) {
            around(side.of(pos), source);
        }
    }

    /** Sends the updates of dust whose power changed: around it and around each of its neighbours, in hash order. */
    public void fromDust(BlockPos pos) {
        List<BlockPos> centres = new ArrayList<>();
        centres.add(pos);
        Direction.ALL.forEach(side -> centres.add(side.of(pos)));
        HashOrder.sort(centres);
        for (BlockPos centre : centres) {
            queue.submit(new MultiNeighborUpdate(centre, NEIGHBOUR_ORDER) {
                @Override
                void update(BlockPos target, Direction side) {
                    long version = level.grid().writes() + queue.chains();
                    if (!skipsRepeats || recent.isFirst(target.x(), target.y(), target.z(), version)) {
                        deliver(target, level.getBlock(target), Blocks.REDSTONE_WIRE);
                    }
                }
            });
        }
    }

    /** Turns {@link RecentWireUpdates} off, so that a test can check that it changes nothing. */
    void stopSkippingRepeats() {
        skipsRepeats = false;
    }

    /** Updates the block that a diode or observer powers, and then that block's other neighbours. */
    public void output(BlockPos pos, BlockType source, Direction toward) {
        at(toward.of(pos), source);
        aroundExcept(toward.of(pos), source, toward.opposite());
    }

    /** Updates the comparators that could read a cell, directly or through a conductor. */
    public void comparators(BlockPos pos, BlockType source) {
        for (Direction side : Direction.HORIZONTAL) {
            BlockPos reader = side.of(pos, level.getBlock(pos, side).conducts() ? 2 : 1);
            BlockState state = level.getBlock(reader);
            if (state.is(Blocks.COMPARATOR)) {
                at(reader, state, source);
            }
        }
    }

    /** Sends shape updates to the six blocks around a cell that now holds {@code state}. */
    public void shapesAround(BlockPos pos, BlockState state) {
        shapesAround(pos, state, UpdateFlags.SHAPES_ONLY, BlockWriter.SHAPE_DEPTH);
    }

    /** Sends shape updates to diagonal neighbours, which only dust does. */
    public void diagonalShapes(BlockPos pos, BlockState state) {
        diagonalShapes(pos, state, UpdateFlags.SHAPES_ONLY, BlockWriter.SHAPE_DEPTH);
    }

    /** The state after shape updates from all six sides: the game's {@code Block.updateFromNeighbourShapes}. */
    public BlockState fitted(BlockPos pos, BlockState state) {
        BlockState fitted = state;
        for (Direction side : SHAPE_ORDER) {
            fitted = reshaped(pos, fitted, side, level.getBlock(pos, side));
        }
        return fitted;
    }

    /** A block's answer to a shape update. Whatever the block, any water that it holds looks for a way out. */
    BlockState reshaped(BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        Waterlogging.scheduleFlow(level, pos, state);
        return Behaviours.of(state).updateShape(level, pos, state, side, neighbour);
    }

    void shapesAround(BlockPos pos, BlockState state, int flags, int depth) {
        queue.submit(new MultiNeighborUpdate(pos, SHAPE_ORDER) {
            @Override
            void update(BlockPos target, Direction side) {
                updateShape(target, level.getBlock(target), side.opposite(), state, flags, depth);
            }
        });
    }

    void diagonalShapes(BlockPos pos, BlockState state, int flags, int depth) {
        Behaviours.of(state).forEachDiagonal(level, pos, state, (target, side) -> {
            BlockState neighbour = level.getBlock(target, side);
            queue.submit(() -> {
                updateShape(target, level.getBlock(target), side, neighbour, flags, depth);
                return false;
            });
        });
    }

    private void updateShape(
            BlockPos pos, BlockState state, Direction side, BlockState neighbour, int flags, int depth) {
        BlockState updated = reshaped(pos, state, side, neighbour);
        if (updated != state && updated.isAir()) {
            writer.destroy(pos, true, depth);
        } else if (updated != state) {
            writer.set(pos, updated, flags, depth);
        }
    }

    private void deliver(BlockPos pos, BlockState state, BlockType source) {
        Behaviours.of(state).neighborChanged(level, pos, state, source);
    }

    /** The same update for each neighbour of a cell. */
    private abstract class MultiNeighborUpdate implements CollectingNeighborUpdater.Batch {
        private final BlockPos centre;
        private final Direction[] order;
        private int next;

        MultiNeighborUpdate(BlockPos centre, Direction[] order) {
            this.centre = centre;
            this.order = order;
        }

        abstract void update(BlockPos pos, Direction side);

        @Override
        public boolean runNext() {
            while (next < order.length && !queue.hasRequests()) {
                Direction side = order[next++];
                update(side.of(centre), side);
            }
            return next < order.length;
        }
    }
}

package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.fluid.FlowingFluid;

/** Reports and runs one kind of scheduled tick: the game's {@code ServerLevel.tickBlock} and {@code tickFluid}. */
interface Ticker<T> {
    Ticker<BlockType> BLOCKS = new Ticker<>() {
        @Override
        public void scheduled(Level level, BlockPos pos, long due) {
            level.hooks().blockTickScheduled(level, pos, due);
        }

        @Override
        public void run(Level level, BlockPos pos, BlockType type) {
            level.hooks().enterBlockTick(level, pos);
            try {
                BlockState state = level.getBlock(pos);
                if (state.is(type)) {
                    Behaviours.of(state).tick(level, pos, state);
                }
            } finally {
                level.hooks().leave();
            }
        }
    };

    Ticker<Fluid> FLUIDS = new Ticker<>() {
        @Override
        public void scheduled(Level level, BlockPos pos, long due) {
            level.hooks().fluidTickScheduled(level, pos, due);
        }

        @Override
        public void run(Level level, BlockPos pos, Fluid type) {
            level.hooks().enterFluidTick(level, pos);
            try {
                if (level.getFluid(pos).type() == type) {
                    FlowingFluid.of(type).tick(level, pos);
                }
            } finally {
                level.hooks().leave();
            }
        }
    };

    void scheduled(Level level, BlockPos pos, long due);

    /** Runs a tick, which does nothing if the cell no longer holds that type. */
    void run(Level level, BlockPos pos, T type);
}

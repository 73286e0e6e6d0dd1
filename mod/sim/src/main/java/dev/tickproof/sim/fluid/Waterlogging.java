package dev.tickproof.sim.fluid;

import static dev.tickproof.sim.data.Property.LIT;
import static dev.tickproof.sim.data.Property.TYPE;
import static dev.tickproof.sim.data.Property.WATERLOGGED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/**
 * Water inside other blocks: the game's {@code LiquidBlockContainer} and {@code SimpleWaterloggedBlock}. It applies to
 * every block with the property {@code waterlogged}, and to the plants that always stand in water.
 */
public final class Waterlogging {
    private Waterlogging() {}

    /** Lets the water in a block flow out in its next tick. It does nothing for a dry block or a plain fluid. */
    public static void scheduleFlow(Level level, BlockPos pos, BlockState state) {
        if (state.fluid().type() == Fluid.WATER && !state.is(Blocks.WATER)) {
            FlowingFluid.schedule(level, pos, Fluid.WATER);
        }
    }

    /** Whether fluids fill the block or stop at it, and never wash it away. */
    static boolean isContainer(BlockState state) {
        return state.type().has(WATERLOGGED) || (state.fluid().isWater() && !Buckets.isLiquid(state));
    }

    /** Only a source of water fills a block. A barrier takes it only from a player in creative mode. */
    static boolean canPlaceLiquid(BlockState state, FluidState fluid) {
        return fluid.type() == Fluid.WATER
                && state.type().has(WATERLOGGED)
                && !isDoubleSlab(state)
                && !isBarrier(state);
    }

    /** Fills a dry block if it takes the fluid, which puts out a candle or a campfire. */
    static void placeLiquid(Level level, BlockPos pos, BlockState state, FluidState fluid) {
        if (canPlaceLiquid(state, fluid) && !state.isWaterlogged()) {
            BlockState wet = state.waterlogged(true);
            level.setBlock(pos, state.type().has(LIT) ? wet.with(LIT, false) : wet, UpdateFlags.NORMAL);
            FlowingFluid.schedule(level, pos, Fluid.WATER);
        }
    }

    /** Takes the water out of a block, and tells whether there was any. */
    static boolean drain(Level level, BlockPos pos, BlockState state) {
        if (!state.isWaterlogged() || isBarrier(state)) {
            return false;
        }
        level.setBlock(pos, state.waterlogged(false), UpdateFlags.NORMAL);
        if (Behaviours.of(state) instanceof NeedsSupport block && !block.isSupported(level, pos, state)) {
            level.destroyBlock(pos, true);
        }
        return true;
    }

    private static boolean isDoubleSlab(BlockState state) {
        return state.type().has(TYPE) && state.get(TYPE).equals("double");
    }

    private static boolean isBarrier(BlockState state) {
        return state.type().name().equals("barrier");
    }
}

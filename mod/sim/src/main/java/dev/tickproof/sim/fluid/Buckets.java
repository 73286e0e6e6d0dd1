package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Optional;

/** What a bucket does to a cell: the game's {@code BucketPickup} and {@code DispensibleContainerItem}. */
public final class Buckets {
    private static final BlockType POWDER_SNOW = BlockType.of("powder_snow");

    private Buckets() {}

    /** Whether the block is a fluid and nothing else. */
    public static boolean isLiquid(BlockState state) {
        return state.is(Blocks.WATER) || state.is(Blocks.LAVA) || state.is(Blocks.BUBBLE_COLUMN);
    }

    /** Whether a fluid that is poured at a block goes into it, and leaves it standing. */
    public static boolean fills(BlockState state, FluidState fluid) {
        return fluid.isWater() && Waterlogging.isContainer(state);
    }

    /** Takes a source or powder snow out of a cell. Returns the full bucket, or nothing if there was none. */
    public static Optional<ItemStack> pickUp(Level level, BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (state.is(POWDER_SNOW) || (isLiquid(state) && state.fluid().isSource())) {
            level.setBlock(pos, Blocks.AIR, UpdateFlags.NORMAL);
        } else if (!Waterlogging.drain(level, pos, state)) {
            return Optional.empty();
        }
        level.vibrations().at(pos);
        return Optional.of(ItemStack.of((state.fluid().isWater() ? Blocks.WATER : state.type()).name() + "_bucket"));
    }

    /** Puts a source into a cell, breaking what is not solid there. False if there is no room. */
    public static boolean pour(Level level, BlockPos pos, FluidState fluid) {
        BlockState state = level.getBlock(pos);
        boolean yields = state.type().isReplaceable() || !state.isSolid();
        if (!Level.inBounds(pos) || !(yields || Waterlogging.canPlaceLiquid(state, fluid))) {
            return false;
        }
        level.vibrations().at(pos);
        if (fills(state, fluid)) {
            Waterlogging.placeLiquid(level, pos, state, fluid);
        } else {
            if (!isLiquid(state)) {
                level.destroyBlock(pos, true);
            }
            level.setBlock(pos, fluid.block(), UpdateFlags.NORMAL);
        }
        return true;
    }
}

package dev.tickproof.sim.item.use;

import static dev.tickproof.sim.data.Property.LEVEL;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.fluid.Buckets;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Optional;

/** Buckets, with the game's {@code SolidBucketItem} and their part of its {@code CauldronInteraction}. */
final class BucketItem {
    private static final String POWDER_SNOW = "powder_snow_bucket";
    private static final int FULL_CAULDRON = 3;

    private BucketItem() {}

    static boolean isFull(ItemStack stack) {
        return stack.name().endsWith("_bucket") && !stack.name().equals("milk_bucket");
    }

    /** Empties a full bucket into a cell. False if there is no room. */
    static boolean emptyContents(Level level, BlockPos pos, ItemStack bucket) {
        if (bucket.name().equals(POWDER_SNOW)) {
            return level.getBlock(pos).isAir()
                    && level.setBlock(pos, BlockState.parse("powder_snow"), UpdateFlags.NORMAL);
        }
        boolean poured = Buckets.pour(level, pos, contents(bucket));
        if (poured && !bucket.name().matches("(water|lava)_bucket")) {
            level.notModelled(pos, "a mob would come out of " + bucket.item().id());
        }
        return poured;
    }

    /** Fills an empty bucket from the clicked cell, or else from the one in front of the clicked face. */
    static boolean fill(Level level, UseOnContext click) {
        Optional<ItemStack> full = drainCauldron(level, click.pos())
                .or(() -> Buckets.pickUp(level, click.pos()))
                .or(() -> Buckets.pickUp(level, click.face().of(click.pos())));
        full.ifPresent(click::exchange);
        return full.isPresent();
    }

    /** Empties a full bucket into the clicked block if that takes it, or else in front of the clicked face. */
    static boolean empty(Level level, UseOnContext click) {
        ItemStack bucket = click.held();
        BlockState clicked = level.getBlock(click.pos());
        boolean used;
        if (clicked.type().isIn("cauldrons") && bucket.name().matches("(water|lava|powder_snow)_bucket")) {
            used = fillCauldron(level, click.pos(), bucket);
        } else if (bucket.name().equals(POWDER_SNOW)) {
            used = BlockItem.place(level, click);
        } else {
            boolean takesIt = clicked.outline().isEmpty() || Buckets.fills(clicked, contents(bucket));
            used = (takesIt && emptyContents(level, click.pos(), bucket))
                    || emptyContents(level, click.face().of(click.pos()), bucket);
        }
        if (used) {
            click.exchange(ItemStack.of("bucket"));
        }
        return used;
    }

    private static FluidState contents(ItemStack bucket) {
        return bucket.name().equals("lava_bucket") ? FluidState.LAVA : FluidState.WATER;
    }

    /** Under water, a cauldron takes nothing but water. */
    private static boolean fillCauldron(Level level, BlockPos pos, ItemStack bucket) {
        if (!bucket.name().equals("water_bucket")
                && level.getBlock(pos, Direction.UP).fluid().isWater()) {
            return false;
        }
        BlockState cauldron = BlockState.parse(bucket.name().replace("bucket", "cauldron"));
        level.setBlock(
                pos, cauldron.type().has(LEVEL) ? cauldron.with(LEVEL, FULL_CAULDRON) : cauldron, UpdateFlags.NORMAL);
        return true;
    }

    private static Optional<ItemStack> drainCauldron(Level level, BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (!state.type().name().endsWith("_cauldron")
                || (state.type().has(LEVEL) && state.get(LEVEL) < FULL_CAULDRON)) {
            return Optional.empty();
        }
        level.setBlock(pos, BlockState.parse("cauldron"), UpdateFlags.NORMAL);
        return Optional.of(ItemStack.of(state.type().name().replace("cauldron", "bucket")));
    }
}

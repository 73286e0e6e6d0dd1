package dev.tickproof.sim.item.use;

import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;

/** A right-click on a block. The block answers first, and the held item is used only if the block lets it pass. */
public final class ServerPlayerGameMode {
    /** The items that can act on a block in ways that are not modelled. */
    private static final String NOT_MODELLED =
            ".*(_axe|_hoe|_shovel|_spawn_egg|_boat|_raft|item_frame)|bone_meal|brush|end_crystal|ender_eye"
                    + "|fire_charge|firework_rocket|flint_and_steel|glass_bottle|honeycomb|painting|potion|shears";

    private ServerPlayerGameMode() {}

    /** True if the block or the item reacted. */
    public static boolean useItemOn(Level level, UseOnContext click) {
        level.hooks().enterBlockUse(level, click.actor(), click.pos());
        try {
            BlockState state = level.getBlock(click.pos());
            BlockBehaviour block = Behaviours.of(state);
            return switch (block.useItemOn(level, click.pos(), state, click)) {
                case SUCCESS -> true;
                case PASS -> useItem(level, click);
                case TRY_WITH_EMPTY_HAND ->
                    block.useWithoutItem(level, click.pos(), state, click.actor()) || useItem(level, click);
            };
        } finally {
            level.hooks().leave();
        }
    }

    private static boolean useItem(Level level, UseOnContext click) {
        ItemStack held = click.held();
        if (held.name().equals("bucket")) {
            return BucketItem.fill(level, click);
        }
        if (BucketItem.isFull(held)) {
            return BucketItem.empty(level, click);
        }
        if (held.name().endsWith("minecart")) {
            return EntityItems.placeCart(level, click);
        }
        if (held.name().equals("armor_stand")) {
            return EntityItems.placeArmorStand(level, click);
        }
        if (held.name().matches(NOT_MODELLED)) {
            level.notModelled(click.pos(), "a player would use " + held.item().id());
        }
        boolean placed = !held.item().block().isEmpty() && BlockItem.place(level, click);
        if (placed) {
            click.takeOne();
        }
        return placed;
    }
}

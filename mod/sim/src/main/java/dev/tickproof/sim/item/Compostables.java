package dev.tickproof.sim.item;

import java.util.List;

/** The game's {@code ComposterBlock.COMPOSTABLES}. The first list that holds an item gives its chance. */
public final class Compostables {
    private static final List<Chance> CHANCES = List.of(
            new Chance(1, new ItemSet("cake pumpkin_pie")),
            new Chance(0.85f, new ItemSet("""
                hay_block brown_mushroom_block red_mushroom_block nether_wart_block warped_wart_block
                flowering_azalea bread baked_potato cookie torchflower pitcher_plant\
                """)),
            new Chance(0.65f, new ItemSet("""
                sea_pickle lily_pad pumpkin carved_pumpkin melon apple beetroot carrot cocoa_beans potato wheat
                brown_mushroom red_mushroom mushroom_stem crimson_fungus warped_fungus nether_wart crimson_roots
                warped_roots shroomlight dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy
                cornflower lily_of_the_valley wither_rose *_eyeblossom fern sunflower lilac rose_bush peony
                large_fern spore_blossom azalea moss_block pale_moss_block big_dripleaf\
                """)),
            new Chance(0.5f, new ItemSet("""
                dried_kelp_block tall_grass flowering_azalea_leaves cactus sugar_cane vine weeping_vines
                twisting_vines nether_sprouts melon_slice glow_lichen\
                """)),
            new Chance(0.3f, new ItemSet("""
                #leaves #saplings *_seeds pitcher_pod dried_kelp short_grass kelp seagrass sweet_berries
                glow_berries moss_carpet pale_moss_carpet pale_hanging_moss pink_petals wildflowers leaf_litter
                small_dripleaf hanging_roots mangrove_roots firefly_bush bush cactus_flower short_dry_grass
                tall_dry_grass\
                """)));

    private Compostables() {}

    /** The chance that an item adds a layer, or 0 if a composter does not take it. */
    public static float chance(ItemStack stack) {
        return CHANCES.stream()
                .filter(chance -> chance.items().contains(stack))
                .map(Chance::value)
                .findFirst()
                .orElse(0f);
    }

    private record Chance(float value, ItemSet items) {}
}

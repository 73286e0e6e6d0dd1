package dev.tickproof.sim.item;

/** Which items burn, cook and brew. What they turn into is a recipe, and is not modelled. */
public final class Ingredients {
    /** What a smoker or a campfire cooks. */
    public static final ItemSet FOOD = new ItemSet("beef chicken cod kelp mutton porkchop potato rabbit salmon");

    /** What a blast furnace smelts. */
    public static final ItemSet METAL = new ItemSet("""
        *_ore raw_iron raw_gold raw_copper ancient_debris #chest_armor #head_armor #leg_armor #foot_armor
        #swords #spears #pickaxes #axes #shovels #hoes *_horse_armor *_nautilus_armor\
        """);

    /** What only a plain furnace smelts. */
    public static final ItemSet OTHER = new ItemSet("""
        #logs_that_burn #leaves #smelts_to_glass #terracotta cobblestone stone stone_bricks sandstone red_sandstone
        cobbled_deepslate deepslate_bricks deepslate_tiles quartz_block basalt polished_blackstone_bricks netherrack
        nether_bricks clay clay_ball cactus sea_pickle chorus_fruit wet_sponge resin_clump\
        """);

    /** What goes into a brewing stand's top slot. */
    public static final ItemSet BREWING = new ItemSet("""
        nether_wart redstone glowstone_dust gunpowder dragon_breath fermented_spider_eye sugar rabbit_foot
        glistering_melon_slice spider_eye pufferfish magma_cream golden_carrot blaze_powder ghast_tear
        turtle_helmet phantom_membrane breeze_rod slime_block stone cobweb\
        """);

    private static final ItemSet FUEL = new ItemSet("""
        lava_bucket coal_block blaze_rod #coals #logs #bamboo_blocks #planks bamboo_mosaic bamboo_mosaic_stairs
        bamboo_mosaic_slab #wooden_stairs #wooden_slabs #wooden_trapdoors #wooden_pressure_plates #wooden_shelves
        #wooden_fences #fence_gates #wooden_doors #wooden_buttons #signs #hanging_signs #boats #banners #wool
        #wool_carpets #saplings note_block bookshelf chiseled_bookshelf lectern jukebox chest trapped_chest
        crafting_table daylight_detector bow crossbow fishing_rod ladder wooden_shovel wooden_sword wooden_spear
        wooden_hoe wooden_axe wooden_pickaxe stick bowl dried_kelp_block bamboo dead_bush short_dry_grass
        tall_dry_grass scaffolding loom barrel cartography_table fletching_table smithing_table composter
        mangrove_roots leaf_litter\
        """);

    private Ingredients() {}

    /** The game's {@code FuelValues.isFuel}. */
    public static boolean isFuel(ItemStack stack) {
        return FUEL.contains(stack) && !stack.isIn("non_flammable_wood");
    }
}

package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.HANGING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** Chooses the behaviour of the blocks in this package. */
public final class Plants {
    private Plants() {}

    /** Null for any other block. */
    public static BlockBehaviour choose(BlockType type) {
        String name = type.name();
        return switch (name) {
            case "short_grass", "fern", "bush", "firefly_bush", "pink_petals", "wildflowers" -> on("vegetation");
            case "dead_bush", "short_dry_grass", "tall_dry_grass" -> on("dry_vegetation");
            case "azalea", "flowering_azalea" -> on("azalea");
            case "wither_rose", "nether_wart", "nether_sprouts", "melon_stem", "pumpkin_stem" -> on(name);
            case "crimson_fungus", "crimson_roots", "warped_fungus", "warped_roots" -> on(name);
            case "attached_melon_stem", "attached_pumpkin_stem" -> new AttachedStemBlock(name.split("_")[1]);
            case "sweet_berry_bush" -> new SweetBerryBushBlock();
            case "brown_mushroom", "red_mushroom" -> new VegetationBlock(Plants::holdsMushroom);
            case "mangrove_propagule" -> new VegetationBlock(Plants::holdsPropagule);
            case "cactus_flower" -> new VegetationBlock(Plants::holdsCactusFlower);
            case "lily_pad" -> new VegetationBlock(Plants::holdsLilyPad);
            case "frogspawn" -> new FrogspawnBlock();
            case "leaf_litter" -> new VegetationBlock(Support.sturdy(Direction.DOWN, SupportType.FULL));
            case "hanging_roots" -> new VegetationBlock(Support.sturdy(Direction.UP, SupportType.FULL));
            case "spore_blossom" -> new VegetationBlock(Support.sturdy(Direction.UP, SupportType.CENTRE));
            case "sea_pickle" -> new VegetationBlock(Plants::holdsPickle);
            case "cocoa" ->
                new VegetationBlock((level, pos, state) ->
                        level.getBlock(pos, state.get(FACING)).type().isIn("supports_cocoa"));
            case "sunflower", "lilac", "rose_bush", "peony", "tall_grass", "large_fern", "pitcher_plant" ->
                new DoublePlantBlock(Support.soil("vegetation"));
            case "pitcher_crop" -> new DoublePlantBlock(Support.soil("crops"));
            case "small_dripleaf" -> new DoublePlantBlock(Plants::holdsSmallDripleaf);
            case "big_dripleaf" -> new BigDripleafBlock();
            case "big_dripleaf_stem" -> new BigDripleafStemBlock();
            case "sugar_cane" -> new SugarCaneBlock();
            case "cactus" -> new CactusBlock();
            case "bamboo", "bamboo_sapling" -> new BambooStalkBlock();
            case "chorus_plant", "chorus_flower" -> new ChorusPlantBlock();
            case "weeping_vines", "weeping_vines_plant", "cave_vines", "cave_vines_plant" ->
                new GrowingPlantBlock(type, Direction.DOWN);
            case "twisting_vines", "twisting_vines_plant" -> new GrowingPlantBlock(type, Direction.UP);
            case "pale_hanging_moss" -> new HangingMossBlock();
            case "pale_moss_carpet" -> new MossyCarpetBlock();
            case "vine", "glow_lichen", "sculk_vein", "resin_clump" -> new MultifaceBlock();
            case "farmland", "dirt_path" -> new FarmlandBlock();
            default -> byTag(type);
        };
    }

    private static BlockBehaviour byTag(BlockType type) {
        if (type.isIn("crops")) {
            return on("crops");
        }
        return type.isIn("small_flowers") || type.isIn("saplings") ? on("vegetation") : null;
    }

    private static BlockBehaviour on(String soil) {
        return new VegetationBlock(Support.soil(soil));
    }

    /** There is no light here, so it is taken to be dark enough. */
    private static boolean holdsMushroom(Level level, BlockPos pos, BlockState state) {
        BlockState below = level.getBlock(pos, Direction.DOWN);
        return below.collision().isCube()
                && !below.type().isIn("impermeable")
                && !below.type().isIn("leaves");
    }

    private static boolean holdsPropagule(Level level, BlockPos pos, BlockState state) {
        return state.get(HANGING)
                ? level.getBlock(pos, Direction.UP).type().isIn("supports_hanging_mangrove_propagule")
                : Support.soil("mangrove_propagule").holds(level, pos, state);
    }

    private static boolean holdsCactusFlower(Level level, BlockPos pos, BlockState state) {
        return level.getBlock(pos, Direction.DOWN).type().isIn("support_override_cactus_flower")
                || Support.sturdy(Direction.DOWN, SupportType.CENTRE).holds(level, pos, state);
    }

    private static boolean holdsLilyPad(Level level, BlockPos pos, BlockState state) {
        return isWaterSource(level.getBlock(pos, Direction.DOWN))
                || Support.soil("lily_pad").holds(level, pos, state);
    }

    private static boolean holdsPickle(Level level, BlockPos pos, BlockState state) {
        return level.getBlock(pos, Direction.DOWN).collision().boxes().stream().anyMatch(box -> box.maxY() >= 1)
                || Support.sturdy(Direction.DOWN, SupportType.FULL).holds(level, pos, state);
    }

    private static boolean holdsSmallDripleaf(Level level, BlockPos pos, BlockState state) {
        return Support.soil("small_dripleaf").holds(level, pos, state)
                || (isWaterSource(level.getBlock(pos))
                        && Support.soil("vegetation").holds(level, pos, state));
    }

    static boolean isWaterSource(BlockState state) {
        return state.fluid().isWater() && state.fluid().isSource();
    }
}

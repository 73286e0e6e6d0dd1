package dev.tickproof.sim.block;

import dev.tickproof.sim.block.decoration.Decorations;
import dev.tickproof.sim.block.partial.PartialBlocks;
import dev.tickproof.sim.block.piston.MovingPistonBlock;
import dev.tickproof.sim.block.piston.PistonBaseBlock;
import dev.tickproof.sim.block.piston.PistonHeadBlock;
import dev.tickproof.sim.block.plant.Plants;
import dev.tickproof.sim.block.rail.DetectorRailBlock;
import dev.tickproof.sim.block.rail.PoweredRailBlock;
import dev.tickproof.sim.block.rail.RailBlock;
import dev.tickproof.sim.block.redstone.AbstractSkullBlock;
import dev.tickproof.sim.block.redstone.BasePressurePlateBlock;
import dev.tickproof.sim.block.redstone.ButtonBlock;
import dev.tickproof.sim.block.redstone.CommandBlock;
import dev.tickproof.sim.block.redstone.ComparatorBlock;
import dev.tickproof.sim.block.redstone.CopperBulbBlock;
import dev.tickproof.sim.block.redstone.DoorBlock;
import dev.tickproof.sim.block.redstone.FenceGateBlock;
import dev.tickproof.sim.block.redstone.LeverBlock;
import dev.tickproof.sim.block.redstone.LightningRodBlock;
import dev.tickproof.sim.block.redstone.ObserverBlock;
import dev.tickproof.sim.block.redstone.PoweredBlock;
import dev.tickproof.sim.block.redstone.RedStoneWireBlock;
import dev.tickproof.sim.block.redstone.RedstoneLampBlock;
import dev.tickproof.sim.block.redstone.RedstoneTorchBlock;
import dev.tickproof.sim.block.redstone.RepeaterBlock;
import dev.tickproof.sim.block.redstone.TargetBlock;
import dev.tickproof.sim.block.redstone.TestBlock;
import dev.tickproof.sim.block.redstone.TrapDoorBlock;
import dev.tickproof.sim.block.redstone.TripWireBlock;
import dev.tickproof.sim.block.redstone.TripWireHookBlock;
import dev.tickproof.sim.block.storage.AbstractFurnaceBlock;
import dev.tickproof.sim.block.storage.BarrelBlock;
import dev.tickproof.sim.block.storage.BrewingStandBlock;
import dev.tickproof.sim.block.storage.ChestBlock;
import dev.tickproof.sim.block.storage.ChiseledBookShelfBlock;
import dev.tickproof.sim.block.storage.ComposterBlock;
import dev.tickproof.sim.block.storage.CrafterBlock;
import dev.tickproof.sim.block.storage.DecoratedPotBlock;
import dev.tickproof.sim.block.storage.DispenserBlock;
import dev.tickproof.sim.block.storage.DropperBlock;
import dev.tickproof.sim.block.storage.HopperBlock;
import dev.tickproof.sim.block.storage.JukeboxBlock;
import dev.tickproof.sim.block.storage.LecternBlock;
import dev.tickproof.sim.block.storage.ShelfBlock;
import dev.tickproof.sim.block.storage.ShulkerBoxBlock;
import dev.tickproof.sim.block.storage.TrappedChestBlock;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.fluid.BubbleColumnBlock;
import dev.tickproof.sim.fluid.ConcretePowderBlock;
import dev.tickproof.sim.fluid.CoralBlock;
import dev.tickproof.sim.fluid.CoralPlantBlock;
import dev.tickproof.sim.fluid.KelpBlock;
import dev.tickproof.sim.fluid.LiquidBlock;
import dev.tickproof.sim.fluid.SeagrassBlock;
import dev.tickproof.sim.fluid.SpongeBlock;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chooses each block's behaviour, as the game's {@code Blocks} does: by name, else by tag, else from the game data. */
final class BlockCatalogue {
    /** A full block that has only these properties needs no behaviour. */
    private static final Set<String> PASSIVE_PROPERTIES = Set.of("axis", "facing", "waterlogged");

    /** Block tags whose members all behave alike. */
    private static final List<String> FAMILIES = List.of(
            "air",
            "anvil",
            "banners",
            "bars",
            "buttons",
            "chains",
            "concrete_powders",
            "copper_chests",
            "coral_blocks",
            "doors",
            "fence_gates",
            "fences",
            "leaves",
            "lightning_rods",
            "pressure_plates",
            "redstone_ores",
            "shulker_boxes",
            "signs",
            "slabs",
            "stairs",
            "trapdoors",
            "wall_hanging_signs",
            "walls",
            "wooden_shelves",
            "wool_carpets");

    private BlockCatalogue() {}

    static Optional<BlockBehaviour> choose(BlockType type) {
        return Optional.ofNullable(byName(type.name()))
                .or(() -> Optional.ofNullable(PartialBlocks.choose(type)))
                .or(() -> Optional.ofNullable(Plants.choose(type)))
                .or(() -> Optional.ofNullable(Decorations.choose(type)))
                .or(() -> FAMILIES.stream().filter(type::isIn).findFirst().map(tag -> byFamily(tag, type)))
                .or(() -> Optional.ofNullable(byData(type)));
    }

    private static BlockBehaviour byName(String name) {
        return switch (name) {
            case "piston", "sticky_piston" -> new PistonBaseBlock();
            case "piston_head" -> new PistonHeadBlock();
            case "moving_piston" -> new MovingPistonBlock();
            case "slime_block" -> new SlimeBlock();
            case "honey_block" -> new HoneyBlock();
            case "redstone_wire" -> new RedStoneWireBlock();
            case "redstone_block" -> new PoweredBlock();
            case "redstone_torch", "redstone_wall_torch" -> new RedstoneTorchBlock();
            case "repeater" -> new RepeaterBlock();
            case "comparator" -> new ComparatorBlock();
            case "observer" -> new ObserverBlock();
            case "lever" -> new LeverBlock();
            case "tripwire_hook" -> new TripWireHookBlock();
            case "test_block" -> new TestBlock();
            case "tripwire" -> new TripWireBlock();
            case "target" -> new TargetBlock();
            case "redstone_lamp" -> new RedstoneLampBlock();
            case "command_block", "chain_command_block", "repeating_command_block" -> new CommandBlock();
            case "note_block" -> new NoteBlock();
            case "rail" -> new RailBlock();
            case "powered_rail", "activator_rail" -> new PoweredRailBlock();
            case "detector_rail" -> new DetectorRailBlock();
            case "barrel" -> new BarrelBlock();
            case "chest" -> new ChestBlock();
            case "trapped_chest" -> new TrappedChestBlock();
            case "furnace", "blast_furnace", "smoker" -> new AbstractFurnaceBlock();
            case "brewing_stand" -> new BrewingStandBlock();
            case "crafter" -> new CrafterBlock();
            case "chiseled_bookshelf" -> new ChiseledBookShelfBlock();
            case "decorated_pot" -> new DecoratedPotBlock();
            case "lectern" -> new LecternBlock();
            case "hopper" -> new HopperBlock();
            case "dispenser" -> new DispenserBlock();
            case "dropper" -> new DropperBlock();
            case "composter" -> new ComposterBlock();
            case "jukebox" -> new JukeboxBlock();
            case "cauldron", "water_cauldron", "lava_cauldron", "powder_snow_cauldron" -> new AbstractCauldronBlock();
            case "ladder" -> new TorchBlock();
            case "water", "lava" -> new LiquidBlock();
            case "bubble_column" -> new BubbleColumnBlock();
            case "sponge" -> new SpongeBlock();
            case "kelp", "kelp_plant" -> new KelpBlock();
            case "seagrass", "tall_seagrass" -> new SeagrassBlock();
            case "moss_carpet" -> new CarpetBlock();
            case "suspicious_sand", "suspicious_gravel" -> new BrushableBlock();
            case "cobweb" -> new WebBlock();
            case "soul_sand", "mud" -> new SoulSandBlock();
            case "brown_mushroom_block", "red_mushroom_block", "mushroom_stem" -> new HugeMushroomBlock();
            case "end_rod", "structure_void", "light", "heavy_core" -> BlockBehaviour.INERT;
            // These act only for players or mobs, or on random ticks.
            case "conduit", "vault", "sculk_catalyst", "sculk_shrieker" -> BlockBehaviour.INERT;
            case "turtle_egg", "dried_ghast", "jigsaw", "test_instance_block" -> BlockBehaviour.INERT;
            default -> null;
        };
    }

    private static BlockBehaviour byFamily(String tag, BlockType type) {
        return switch (tag) {
            case "air", "chains", "slabs", "wall_hanging_signs" -> BlockBehaviour.INERT;
            case "anvil" -> new AnvilBlock();
            case "banners", "signs" -> new SignBlock();
            case "bars", "fences" -> new CrossCollisionBlock();
            case "buttons" -> new ButtonBlock();
            case "concrete_powders" -> new ConcretePowderBlock();
            case "copper_chests" -> new ChestBlock();
            case "coral_blocks" -> new CoralBlock();
            case "doors" -> new DoorBlock();
            case "fence_gates" -> new FenceGateBlock();
            case "leaves" -> new LeavesBlock();
            case "lightning_rods" -> new LightningRodBlock();
            case "pressure_plates" -> new BasePressurePlateBlock(type);
            case "redstone_ores" -> new RedStoneOreBlock();
            case "shulker_boxes" -> new ShulkerBoxBlock();
            case "stairs" -> new StairBlock();
            case "trapdoors" -> new TrapDoorBlock();
            case "walls" -> new WallBlock();
            case "wooden_shelves" -> new ShelfBlock();
            case "wool_carpets" -> new CarpetBlock();
            default -> throw new IllegalArgumentException(tag);
        };
    }

    /** For the families that have no tag, and for plain cubes. */
    private static BlockBehaviour byData(BlockType type) {
        if (isPlainCube(type)) {
            return type.falls() ? new FallingBlock() : BlockBehaviour.INERT;
        }
        if (type.blockEntity().equals("minecraft:skull")) {
            return new AbstractSkullBlock();
        }
        if (CoralPlantBlock.is(type)) {
            return new CoralPlantBlock();
        }
        if (type.name().endsWith("copper_bulb")) {
            return new CopperBulbBlock();
        }
        if (type.name().endsWith("torch")) {
            return new TorchBlock();
        }
        if (CrossCollisionBlock.isPane(type)) {
            return new CrossCollisionBlock();
        }
        return type.has(SnowyBlock.SNOWY) ? new SnowyBlock() : null;
    }

    private static boolean isPlainCube(BlockType type) {
        return !type.hasBlockEntity()
                && !type.isSignalSource()
                && PASSIVE_PROPERTIES.containsAll(type.propertyNames())
                && type.states().stream().allMatch(state -> state.collision().isCube());
    }
}

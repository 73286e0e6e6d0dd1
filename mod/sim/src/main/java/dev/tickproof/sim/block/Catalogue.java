package dev.tickproof.sim.block;

import dev.tickproof.sim.block.piston.MovingBlock;
import dev.tickproof.sim.block.piston.Piston;
import dev.tickproof.sim.block.piston.PistonHead;
import dev.tickproof.sim.block.rail.DetectorRail;
import dev.tickproof.sim.block.rail.PlainRail;
import dev.tickproof.sim.block.rail.PoweredRail;
import dev.tickproof.sim.block.redstone.Button;
import dev.tickproof.sim.block.redstone.CopperBulb;
import dev.tickproof.sim.block.redstone.Door;
import dev.tickproof.sim.block.redstone.Dust;
import dev.tickproof.sim.block.redstone.FenceGate;
import dev.tickproof.sim.block.redstone.Head;
import dev.tickproof.sim.block.redstone.Lamp;
import dev.tickproof.sim.block.redstone.Lever;
import dev.tickproof.sim.block.redstone.LightningRod;
import dev.tickproof.sim.block.redstone.Observer;
import dev.tickproof.sim.block.redstone.PressurePlate;
import dev.tickproof.sim.block.redstone.RedstoneBlock;
import dev.tickproof.sim.block.redstone.RedstoneComparator;
import dev.tickproof.sim.block.redstone.RedstoneTorch;
import dev.tickproof.sim.block.redstone.Repeater;
import dev.tickproof.sim.block.redstone.Target;
import dev.tickproof.sim.block.redstone.Trapdoor;
import dev.tickproof.sim.block.redstone.TripwireHook;
import dev.tickproof.sim.block.storage.Chest;
import dev.tickproof.sim.block.storage.Composter;
import dev.tickproof.sim.block.storage.Dropper;
import dev.tickproof.sim.block.storage.Hopper;
import dev.tickproof.sim.block.storage.Jukebox;
import dev.tickproof.sim.block.storage.ShulkerBox;
import dev.tickproof.sim.block.storage.Storage;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Signals;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which behaviour each block has: by its name, else by its family, else by what the game data says of it. */
final class Catalogue {
    /** A full block with no other properties than these has no rule that could change them. */
    private static final Set<String> PASSIVE_PROPERTIES = Set.of("axis", "facing", "waterlogged");

    private static final Property<Integer> CHARGES = new Property<>("charges");

    /** Block tags whose members all behave alike. */
    private static final List<String> FAMILIES = List.of(
            "air",
            "banners",
            "bars",
            "buttons",
            "chains",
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
            "walls",
            "wool_carpets");

    private Catalogue() {}

    static Optional<Behaviour> choose(BlockType type) {
        return Optional.ofNullable(byName(type.name()))
                .or(() -> FAMILIES.stream().filter(type::isIn).findFirst().map(tag -> byFamily(tag, type)))
                .or(() -> Optional.ofNullable(byData(type)));
    }

    private static Behaviour byName(String name) {
        return switch (name) {
            case "piston", "sticky_piston" -> new Piston();
            case "piston_head" -> new PistonHead();
            case "moving_piston" -> new MovingBlock();
            case "slime_block" -> new Slime();
            case "honey_block" -> new Honey();
            case "redstone_wire" -> new Dust();
            case "redstone_block" -> new RedstoneBlock();
            case "redstone_torch", "redstone_wall_torch" -> new RedstoneTorch();
            case "repeater" -> new Repeater();
            case "comparator" -> new RedstoneComparator();
            case "observer" -> new Observer();
            case "lever" -> new Lever();
            case "tripwire_hook" -> new TripwireHook();
            case "target" -> new Target();
            case "redstone_lamp" -> new Lamp();
            case "note_block" -> new NoteBlock();
            case "rail" -> new PlainRail();
            case "powered_rail", "activator_rail" -> new PoweredRail();
            case "detector_rail" -> new DetectorRail();
            case "barrel" -> new Storage();
            case "chest", "trapped_chest" -> new Chest();
            case "hopper" -> new Hopper();
            case "dropper" -> new Dropper();
            case "composter" -> new Composter();
            case "jukebox" -> new Jukebox();
            case "cauldron" -> new Gauge(_ -> 0);
            case "respawn_anchor" -> new Gauge(state -> state.get(CHARGES) * Signals.MAX / 4);
            case "ladder" -> new Torch();
            case "cobweb" -> new Cobweb();
            case "soul_sand", "mud" -> new SoftGround();
            case "brown_mushroom_block", "red_mushroom_block", "mushroom_stem" -> new MushroomBlock();
            case "end_rod", "structure_void", "light" -> Behaviour.INERT;
            default -> null;
        };
    }

    private static Behaviour byFamily(String tag, BlockType type) {
        return switch (tag) {
            case "air", "chains", "slabs" -> Behaviour.INERT;
            case "banners", "signs" -> new Sign();
            case "bars", "fences" -> new Fence();
            case "buttons" -> new Button();
            case "copper_chests" -> new Chest();
            case "coral_blocks" -> new CoralBlock();
            case "doors" -> new Door();
            case "fence_gates" -> new FenceGate();
            case "leaves" -> new Leaves();
            case "lightning_rods" -> new LightningRod();
            case "pressure_plates" -> new PressurePlate(type);
            case "redstone_ores" -> new RedstoneOre();
            case "shulker_boxes" -> new ShulkerBox();
            case "stairs" -> new Stairs();
            case "trapdoors" -> new Trapdoor();
            case "walls" -> new Wall();
            case "wool_carpets" -> new Carpet();
            default -> throw new IllegalArgumentException(tag);
        };
    }

    /** For the families that have no tag, and for plain cubes. */
    private static Behaviour byData(BlockType type) {
        if (isPlainCube(type)) {
            return type.falls() ? new Sand() : Behaviour.INERT;
        }
        if (type.blockEntity().equals("minecraft:skull")) {
            return new Head();
        }
        if (type.name().endsWith("copper_bulb")) {
            return new CopperBulb();
        }
        if (type.name().endsWith("torch")) {
            return new Torch();
        }
        if (Fence.isPane(type)) {
            return new Fence();
        }
        return type.has(Turf.SNOWY) ? new Turf() : null;
    }

    private static boolean isPlainCube(BlockType type) {
        return !type.hasBlockEntity()
                && !type.isSignalSource()
                && PASSIVE_PROPERTIES.containsAll(type.propertyNames())
                && type.states().stream().allMatch(state -> state.collision().isCube());
    }
}

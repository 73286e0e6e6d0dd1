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
import java.util.function.Function;
import java.util.function.Predicate;

/** Which behaviour each block has: by its name, else by its family, else by what the game data says of it. */
final class Catalogue {
    /** A full block with no other properties than these has no rule that could change them. */
    private static final Set<String> PASSIVE_PROPERTIES = Set.of("axis", "facing", "waterlogged");

    private static final Property<Integer> CHARGES = new Property<>("charges", Integer.class);

    private static final List<Family> FAMILIES = List.of(
            new Family(tagged("slabs").or(tagged("chains")), _ -> Behaviour.INERT),
            new Family(tagged("stairs"), _ -> new Stairs()),
            new Family(tagged("walls"), _ -> new Wall()),
            new Family(tagged("fences").or(Fence::isPane), _ -> new Fence()),
            new Family(tagged("fence_gates"), _ -> new FenceGate()),
            new Family(tagged("doors"), _ -> new Door()),
            new Family(tagged("trapdoors"), _ -> new Trapdoor()),
            new Family(tagged("buttons"), _ -> new Button()),
            new Family(tagged("pressure_plates"), PressurePlate::new),
            new Family(tagged("leaves"), _ -> new Leaves()),
            new Family(tagged("signs").or(tagged("banners")), _ -> new Sign()),
            new Family(tagged("wool_carpets"), _ -> new Carpet()),
            new Family(tagged("coral_blocks"), _ -> new CoralBlock()),
            new Family(tagged("redstone_ores"), _ -> new RedstoneOre()),
            new Family(tagged("lightning_rods"), _ -> new LightningRod()),
            new Family(tagged("shulker_boxes"), _ -> new ShulkerBox()),
            new Family(tagged("copper_chests"), _ -> new Chest()),
            new Family(type -> type.blockEntity().equals("minecraft:skull"), _ -> new Head()),
            new Family(type -> type.name().endsWith("copper_bulb"), _ -> new CopperBulb()),
            new Family(type -> type.name().endsWith("torch"), _ -> new Torch()),
            new Family(type -> type.has(Turf.SNOWY), _ -> new Turf()),
            new Family(BlockType::isAir, _ -> Behaviour.INERT),
            new Family(Catalogue::isPlainCube, type -> type.falls() ? new Sand() : Behaviour.INERT));

    private Catalogue() {}

    static Optional<Behaviour> choose(BlockType type) {
        return Optional.ofNullable(byName(type.name()))
                .or(() -> FAMILIES.stream().filter(family -> family.members().test(type)).findFirst().map(family -> family.behaviour().apply(type)));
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

    private static boolean isPlainCube(BlockType type) {
        return !type.hasBlockEntity()
                && !type.isSignalSource()
                && PASSIVE_PROPERTIES.containsAll(type.propertyNames())
                && type.states().stream().allMatch(state -> state.collision().isCube());
    }

    private static Predicate<BlockType> tagged(String tag) {
        return type -> type.isIn(tag);
    }

    private record Family(Predicate<BlockType> members, Function<BlockType, Behaviour> behaviour) {}
}

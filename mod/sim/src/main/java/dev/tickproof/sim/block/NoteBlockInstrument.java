package dev.tickproof.sim.block;

import dev.tickproof.sim.data.BlockType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A note block's instrument. The game data does not list them, so they follow from what a block is made of. */
final class NoteBlockInstrument {
    private static final Map<String, String> HEAD_INSTRUMENTS = Map.of(
            "zombie_head", "zombie",
            "skeleton_skull", "skeleton",
            "creeper_head", "creeper",
            "dragon_head", "dragon",
            "wither_skeleton_skull", "wither_skeleton",
            "piglin_head", "piglin",
            "player_head", "custom_head");
    private static final Pattern WOOD = Pattern.compile(".*wood|stem|mangrove_roots");
    private static final Pattern NOT_STONE = Pattern.compile(
            "metal|iron|copper.*|chain|lantern|amethyst|netherite_block|ancient_debris|lodestone|cobweb|snow");
    private static final Map<BlockType, String> KNOWN = new ConcurrentHashMap<>();

    private NoteBlockInstrument() {}

    /** The instrument of a head on top, or else that of the block below. */
    static String between(BlockType above, BlockType below) {
        return HEAD_INSTRUMENTS.getOrDefault(above.name(), KNOWN.computeIfAbsent(below, NoteBlockInstrument::of));
    }

    /** Whether it is a head's instrument, which sounds although the note block is covered. */
    static boolean worksAboveNoteBlock(String instrument) {
        return HEAD_INSTRUMENTS.containsValue(instrument);
    }

    private static String of(BlockType block) {
        return switch (block.name()) {
            case "gold_block" -> "bell";
            case "clay" -> "flute";
            case "packed_ice" -> "chime";
            case "bone_block" -> "xylophone";
            case "iron_block" -> "iron_xylophone";
            case "soul_sand" -> "cow_bell";
            case "pumpkin" -> "didgeridoo";
            case "emerald_block" -> "bit";
            case "hay_block" -> "banjo";
            case "glowstone" -> "pling";
            case "sea_lantern" -> "hat";
            case "bedrock", "reinforced_deepslate" -> "basedrum";
            case "lapis_block", "melon", "carved_pumpkin", "jack_o_lantern", "cauldron" -> "harp";
            default -> ofMaterial(block);
        };
    }

    private static String ofMaterial(BlockType block) {
        String name = block.name();
        if (block.isIn("wool")) {
            return "guitar";
        }
        if (block.falls()) {
            return "snare";
        }
        if (name.contains("glass")) {
            return "hat";
        }
        if (block.isIn("copper") || name.contains("cut_copper") || name.contains("chiseled_copper")) {
            return Stream.of("exposed", "weathered", "oxidized")
                    .filter(name::contains)
                    .map(age -> "trumpet_" + age)
                    .findAny()
                    .orElse("trumpet");
        }
        if (block.isIn("mineable/axe") && WOOD.matcher(block.sound()).matches() && !block.isIn("buttons")) {
            return "bass";
        }
        boolean stone =
                block.requiresTool() && !NOT_STONE.matcher(block.sound()).matches();
        return stone || block.isIn("stone_pressure_plates") ? "basedrum" : "harp";
    }
}

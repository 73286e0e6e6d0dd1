package dev.tickproof.sim.block;

import dev.tickproof.sim.block.piston.MovingBlock;
import dev.tickproof.sim.block.piston.Piston;
import dev.tickproof.sim.block.piston.PistonHead;
import dev.tickproof.sim.block.rail.PlainRail;
import dev.tickproof.sim.block.rail.PoweredRail;
import dev.tickproof.sim.block.redstone.RedstoneBlock;
import dev.tickproof.sim.data.BlockType;
import java.util.Optional;
import java.util.Set;

/** Which behaviour each block has: by its name, else by its family, else by what the game data says of it. */
final class Catalogue {
    /** A full block with no other properties than these has no rule that could change them. */
    private static final Set<String> PASSIVE_PROPERTIES = Set.of("axis", "facing", "waterlogged");

    private Catalogue() {}

    static Optional<Behaviour> choose(BlockType type) {
        return Optional.ofNullable(byName(type)).or(() -> Optional.ofNullable(byFamily(type))).or(() -> Optional.ofNullable(byData(type)));
    }

    private static Behaviour byName(BlockType type) {
        return switch (type.name()) {
            case "piston", "sticky_piston" -> new Piston();
            case "piston_head" -> new PistonHead();
            case "moving_piston" -> new MovingBlock();
            case "slime_block" -> new Slime();
            case "honey_block" -> new Honey();
            case "note_block" -> new NoteBlock();
            case "redstone_block" -> new RedstoneBlock();
            case "rail" -> new PlainRail();
            case "powered_rail", "activator_rail" -> new PoweredRail();
            default -> null;
        };
    }

    private static Behaviour byFamily(BlockType type) {
        return type.isIn("leaves") ? new Leaves() : null;
    }

    private static Behaviour byData(BlockType type) {
        if (type.isAir()) {
            return Behaviour.INERT;
        }
        boolean plainCube = !type.hasBlockEntity()
                && !type.isSignalSource()
                && PASSIVE_PROPERTIES.containsAll(type.propertyNames())
                && type.states().stream().allMatch(state -> state.collision().isCube());
        if (!plainCube) {
            return null;
        }
        return type.falls() ? new Sand() : Behaviour.INERT;
    }
}

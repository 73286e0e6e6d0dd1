package dev.tickproof.sim.item.use;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import java.util.stream.Stream;

/** Notices a head that may finish a golem or a wither. Neither is modelled, so their full patterns are not checked. */
final class Golems {
    private Golems() {}

    /** Whether a block of this name, put in a cell, would touch what such a body is made of. */
    static boolean mayComplete(Level level, BlockPos pos, String head) {
        Stream<BlockType> around = Direction.ALL.stream().map(side -> level.getBlock(pos, side).type());
        return switch (head) {
            case "carved_pumpkin", "jack_o_lantern" -> around.anyMatch(type -> type.name().matches("(snow|iron)_block") || type.isIn("copper"));
            case "wither_skeleton_skull", "wither_skeleton_wall_skull" -> around.anyMatch(type -> type.isIn("wither_summon_base_blocks"));
            default -> false;
        };
    }
}

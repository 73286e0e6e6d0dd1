package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.Direction;

/** Runs the commands of command blocks. The server supplies it, since a world knows nothing of commands. */
@FunctionalInterface
public interface CommandRunner {
    /** Runs a line as the block of that name in that cell. Returns how many times it succeeded. */
    int run(String name, BlockPos pos, Direction facing, String line);
}

package dev.tickproof.sim.block.rail;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;

/** The rail that can curve. Where three tracks meet, power switches it. */
public final class PlainRail extends Rail {
    @Override
    void react(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (source.isSignalSource()) {
            Joint joint = new Joint(level, pos, state);
            if (joint.railsAround() == 3) {
                joint.lay(false);
            }
        }
    }
}

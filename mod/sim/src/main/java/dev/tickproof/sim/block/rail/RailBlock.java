package dev.tickproof.sim.block.rail;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.world.Level;

/** The rail that can curve. Where three tracks meet, power switches it. */
public final class RailBlock extends BaseRailBlock {
    @Override
    void updateState(Level level, BlockPos pos, BlockState state, BlockType source) {
        if (source.isSignalSource()) {
            RailState railState = new RailState(level, pos, state);
            if (railState.railsAround() == 3) {
                railState.place(false);
            }
        }
    }
}

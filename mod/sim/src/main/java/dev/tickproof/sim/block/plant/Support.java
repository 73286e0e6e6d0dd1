package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** A plant's {@code canSurvive}. */
interface Support {
    boolean holds(Level level, BlockPos pos, BlockState state);

    /** The block below must be in the tag {@code supports_<plant>}. */
    static Support soil(String plant) {
        String tag = "supports_" + plant;
        return (level, pos, _) -> level.getBlock(pos, Direction.DOWN).type().isIn(tag);
    }

    /** The block on one side must offer a sturdy face. */
    static Support sturdy(Direction side, SupportType type) {
        return (level, pos, _) -> level.isSturdy(side.of(pos), side.opposite(), type);
    }
}

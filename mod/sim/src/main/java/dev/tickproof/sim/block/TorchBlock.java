package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;

/** A standing torch, or with a facing the game's {@code WallTorchBlock} and {@code LadderBlock}. */
public class TorchBlock implements NeedsSupport {
    @Override
    public final Direction supportSide(BlockState state) {
        return state.type().has(FACING) ? state.get(FACING).opposite() : Direction.DOWN;
    }

    @Override
    public final boolean holds(Level level, BlockPos support, Direction face) {
        return level.isSturdy(support, face, face.isHorizontal() ? SupportType.FULL : SupportType.CENTRE);
    }
}

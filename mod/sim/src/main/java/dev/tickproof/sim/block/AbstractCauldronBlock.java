package dev.tickproof.sim.block;

import static dev.tickproof.sim.data.Property.LEVEL;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A cauldron. A comparator reads how full it is, and one of lava burns what lies in it. */
final class AbstractCauldronBlock implements HasAnalogOutput {
    private static final int FULL = 3;

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.type().has(LEVEL) ? state.get(LEVEL) : holdsLava(state) ? FULL : 0;
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        int layers = getAnalogOutputSignal(level, pos, state);
        if (layers == 0 || entity.position().y() >= pos.y() + (6 + 3 * layers) / 16.0) {
            return;
        }
        if (holdsLava(state)) {
            entity.burnInLava();
        } else if (entity.isOnFire()) {
            entity.extinguish();
            String lowered = layers == 1 ? "cauldron" : "water_cauldron[level=" + (layers - 1) + "]";
            level.setBlock(pos, BlockState.parse(lowered), UpdateFlags.NORMAL);
        }
    }

    private static boolean holdsLava(BlockState state) {
        return state.type().name().equals("lava_cauldron");
    }
}

package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;
import java.util.function.ToIntFunction;

/** The game's {@code RespawnAnchorBlock}, reduced to its comparator output. */
record AnalogOutputBlock(ToIntFunction<BlockState> reading) implements HasAnalogOutput {
    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return reading.applyAsInt(state);
    }
}

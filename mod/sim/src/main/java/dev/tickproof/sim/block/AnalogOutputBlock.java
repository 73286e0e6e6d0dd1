package dev.tickproof.sim.block;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.world.Level;
import java.util.function.ToIntFunction;

/** A block that does nothing here but give comparators a reading that follows from its state. */
record AnalogOutputBlock(ToIntFunction<BlockState> reading) implements HasAnalogOutput {
    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return reading.applyAsInt(state);
    }
}

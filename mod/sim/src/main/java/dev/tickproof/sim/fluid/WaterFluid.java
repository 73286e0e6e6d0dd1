package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.world.Level;

/** Water flows seven cells, one every five ticks. What it washes away drops as an item. */
final class WaterFluid extends FlowingFluid {
    static final WaterFluid INSTANCE = new WaterFluid();

    private WaterFluid() {
        super(FluidState.WATER, 5, 1, 4);
    }

    @Override
    boolean canConvertToSource(Level level) {
        return level.gameRules().isOn("water_source_conversion");
    }

    @Override
    boolean canBeReplacedWith(Level level, BlockPos pos, FluidState other, Direction way) {
        return way == Direction.DOWN && !other.isWater();
    }

    @Override
    void beforeDestroyingBlock(Level level, BlockPos pos, BlockState state) {
        Drops.ofBlock(level, pos, state);
    }
}

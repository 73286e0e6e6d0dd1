package dev.tickproof.sim.fluid;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Lava in the overworld flows three cells, one every 30 ticks. It turns water into stone when it falls on it. */
final class LavaFluid extends FlowingFluid {
    static final LavaFluid INSTANCE = new LavaFluid();

    private static final float LEAST_HEIGHT_TO_DISPLACE = 4 / 9f;

    private LavaFluid() {
        super(FluidState.LAVA, 30, 2, 2);
    }

    @Override
    boolean canConvertToSource(Level level) {
        return level.gameRules().isOn("lava_source_conversion");
    }

    @Override
    boolean canBeReplacedWith(Level level, BlockPos pos, FluidState other, Direction way) {
        return other.isWater() && FluidSurface.height(level, pos) >= LEAST_HEIGHT_TO_DISPLACE;
    }

    @Override
    void spreadTo(Level level, BlockPos pos, Direction way, FluidState fluid) {
        BlockState state = level.getBlock(pos);
        if (way != Direction.DOWN || !state.fluid().isWater()) {
            super.spreadTo(level, pos, way, fluid);
        } else if (state.is(Blocks.WATER)) {
            level.setBlock(pos, BlockState.parse("stone"), UpdateFlags.NORMAL);
        }
    }
}

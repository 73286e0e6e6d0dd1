package dev.tickproof.sim.block.plant;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** Lies on still water. Hatching is not modelled. */
final class FrogspawnBlock extends VegetationBlock {
    private static final int SHORTEST_HATCH = 3600;

    FrogspawnBlock() {
        super((level, pos, _) -> Plants.isWaterSource(level.getBlock(pos, Direction.DOWN)));
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        level.scheduledTicks().schedule(pos, state.type(), SHORTEST_HATCH);
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        level.notModelled(pos, "frogspawn would hatch");
    }
}

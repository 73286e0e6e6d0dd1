package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.AGE;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A click picks its ripe berries. */
final class SweetBerryBushBlock extends VegetationBlock {
    SweetBerryBushBlock() {
        super(Support.soil("vegetation"));
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        if (state.get(AGE) <= 1) {
            return false;
        }
        int berries = state.get(AGE) - 1 + level.random().nextInt(2);
        Drops.pop(level, pos.centre(), ItemStack.of("sweet_berries").withCount(berries));
        return level.setBlock(pos, state.with(AGE, 1), UpdateFlags.SHAPES_ONLY);
    }
}

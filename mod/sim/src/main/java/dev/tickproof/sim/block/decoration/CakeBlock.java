package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.LIT;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** A cake, with or without a candle. A comparator reads what is left. An operator is never hungry, so does not eat. */
final class CakeBlock implements NeedsSupport, HasAnalogOutput {
    private static final Property<Integer> BITES = new Property<>("bites");
    private static final int SLICES = 7;

    @Override
    public Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        return level.getBlock(support).isSolid();
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return 2 * (SLICES - (state.type().has(BITES) ? state.get(BITES) : 0));
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        BlockState changed = state;
        if (state.type().has(BITES)) {
            if (state.get(BITES) == 0 && click.held().isIn("candles")) {
                changed = BlockState.parse(click.takeOne().name() + "_cake");
            }
        } else if (click.held().isEmpty() && click.point().y() - pos.y() > 0.5) {
            changed = state.with(LIT, false);
        }
        return level.setBlock(pos, changed, UpdateFlags.NORMAL) ? InteractionResult.SUCCESS : InteractionResult.PASS;
    }
}

package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Glowstone charges it, and a comparator reads its charge. In the overworld any other click would blow it up. */
final class RespawnAnchorBlock implements HasAnalogOutput {
    private static final Property<Integer> CHARGES = new Property<>("charges");
    private static final int FULL = 4;

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.get(CHARGES) * SignalGetter.MAX / FULL;
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (click.held().name().equals("glowstone") && state.get(CHARGES) < FULL) {
            click.takeOne();
            level.setBlock(pos, state.cycle(CHARGES), UpdateFlags.NORMAL);
        } else if (state.get(CHARGES) > 0) {
            level.notModelled(pos, "a respawn anchor would explode");
        } else {
            return InteractionResult.PASS;
        }
        return InteractionResult.SUCCESS;
    }
}

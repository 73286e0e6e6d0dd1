package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.ArrayList;
import java.util.List;

/** A comparator reads 15 if it holds an eye. Opening the portal is not modelled. */
final class EndPortalFrameBlock implements HasAnalogOutput {
    private static final Property<Boolean> EYE = new Property<>("eye");
    private static final int RING = 12;

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return SignalGetter.of(state.get(EYE));
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (state.get(EYE) || !click.held().name().equals("ender_eye")) {
            return InteractionResult.PASS;
        }
        click.takeOne();
        level.setBlock(pos, state.with(EYE, true), UpdateFlags.SHAPES_ONLY);
        level.updates().comparators(pos, state.type());
        List<BlockState> near = new ArrayList<>();
        new Box(pos.offset(-4, 0, -4), pos.offset(4, 0, 4)).forEach(cell -> near.add(level.getBlock(cell)));
        if (near.stream()
                        .filter(frame -> frame.is(state.type()) && frame.get(EYE))
                        .count()
                >= RING) {
            level.notModelled(pos, "an end portal would open");
        }
        return InteractionResult.SUCCESS;
    }
}

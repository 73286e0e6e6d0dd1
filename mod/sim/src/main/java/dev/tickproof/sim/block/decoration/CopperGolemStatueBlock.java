package dev.tickproof.sim.block.decoration;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.InteractionResult;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;

/** A click changes its pose, which a comparator reads. */
final class CopperGolemStatueBlock implements HasAnalogOutput {
    private static final Property<String> POSE = new Property<>("copper_golem_pose");
    private static final List<String> POSES = List.of("standing", "sitting", "running", "star");

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return POSES.indexOf(state.get(POSE)) + 1;
    }

    @Override
    public InteractionResult useItemOn(Level level, BlockPos pos, BlockState state, UseOnContext click) {
        if (click.held().isIn("axes") || click.held().name().equals("honeycomb")) {
            return InteractionResult.PASS;
        }
        level.setBlock(pos, state.cycle(POSE), UpdateFlags.NORMAL);
        return InteractionResult.SUCCESS;
    }
}

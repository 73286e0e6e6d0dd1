package dev.tickproof.sim.block.partial;

import static dev.tickproof.sim.data.Property.POWER;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.ReportingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;

/** Gives the power that its state says. There is no light here to change that. */
final class DaylightDetectorBlock implements BlockBehaviour {
    private static final Property<Boolean> INVERTED = new Property<>("inverted");
    private static final String READS = "a daylight detector would read the sky's light";

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return state.get(POWER);
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        level.notModelled(pos, READS);
        return level.setBlock(pos, state.cycle(INVERTED), UpdateFlags.SHAPES_ONLY);
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ReportingBlockEntity(level, pos, state.type(), READS, (_, _) -> true);
    }
}

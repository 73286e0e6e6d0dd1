package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;

/** String between two hooks. It is powered while an entity touches it, and checks again every ten ticks. */
public final class TripWireBlock implements BlockBehaviour {
    static final BlockType STRING = BlockType.of("tripwire");

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side.isHorizontal()
                ? state.with(
                        Property.side(side),
                        neighbour.is(STRING) || TripWireHookBlock.faces(neighbour, side.opposite()))
                : state;
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(STRING)) {
            updateSource(level, pos, state);
        }
    }

    /** Breaking the string trips it for a moment. */
    @Override
    public void affectNeighborsAfterRemoval(Level level, BlockPos pos, BlockState state, boolean byPiston) {
        if (!byPiston) {
            updateSource(level, pos, state.with(POWERED, true));
        }
    }

    @Override
    public Shape entityInsideShape(BlockState state) {
        return state.outline();
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (!state.get(POWERED) && !level.scheduledTicks().hasScheduledTick(pos, STRING)) {
            checkPressed(level, pos, state, List.of(entity));
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (state.get(POWERED)) {
            checkPressed(
                    level,
                    pos,
                    state,
                    level.entityManager().within(state.outline().bounds().at(pos)));
        }
    }

    private static void checkPressed(Level level, BlockPos pos, BlockState state, List<Entity> touching) {
        boolean pressed = touching.stream().anyMatch(Entity::pressesPlates);
        if (pressed != state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, pressed), UpdateFlags.NORMAL);
            updateSource(level, pos, state.with(POWERED, pressed));
        }
        // After a release, the pending tick keeps it from being tripped again in the same game tick.
        if (pressed || state.get(POWERED)) {
            level.scheduledTicks().schedule(pos, STRING, pressed ? TripWireHookBlock.RECHECK_DELAY : 0);
        }
    }

    /** Tells the hook at the south or west end of its line, which in turn sets the other one. */
    private static void updateSource(Level level, BlockPos pos, BlockState state) {
        for (Direction way : List.of(Direction.SOUTH, Direction.WEST)) {
            int distance = 1;
            while (distance < TripWireHookBlock.REACH
                    && level.getBlock(way.of(pos, distance)).is(STRING)) {
                distance++;
            }
            BlockPos end = way.of(pos, distance);
            if (TripWireHookBlock.faces(level.getBlock(end), way.opposite())) {
                TripWireHookBlock.stringChanged(level, end, distance, state);
            }
        }
    }
}

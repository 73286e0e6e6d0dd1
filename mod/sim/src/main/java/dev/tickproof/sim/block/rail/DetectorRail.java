package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Measurable;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.Minecart;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Signals;
import dev.tickproof.sim.world.Updates;
import dev.tickproof.sim.world.Write;
import java.util.List;

/** Gives power as soon as a cart is on it, and looks again every 20 ticks. Comparators read the cart. */
public final class DetectorRail extends Rail implements Measurable {
    private static final Aabb SENSOR = new Aabb(0.2, 0, 0.2, 0.8, 0.8, 0.8);
    private static final int INTERVAL = 20;

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (!state.get(POWERED)) {
            detect(level, pos, state);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (state.get(POWERED)) {
            detect(level, pos, state);
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return Signals.of(state.get(POWERED));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return Signals.of(state.get(POWERED) && toward == Direction.DOWN);
    }

    @Override
    public int measure(Level level, BlockPos pos, BlockState state) {
        List<Container> carts = level.population().within(SENSOR.at(pos), Container.class);
        return state.get(POWERED) && !carts.isEmpty() ? carts.getFirst().signal() : 0;
    }

    @Override
    void laid(Level level, BlockPos pos, BlockState state) {
        super.laid(level, pos, state);
        if (level.getBlock(pos).is(state.type())) {
            detect(level, pos, state);
        }
    }

    private static void detect(Level level, BlockPos pos, BlockState state) {
        if (!hasBed(level, pos)) {
            return;
        }
        Updates updates = level.updates();
        boolean occupied =
                !level.population().within(SENSOR.at(pos), Minecart.class).isEmpty();
        if (occupied != state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, occupied), Write.NORMAL);
            for (BlockPos end : Joint.ends(pos, Track.of(state))) {
                updates.at(end, level.getBlock(end), level.getBlock(end).type());
            }
            updates.around(pos, state.type());
            updates.around(Direction.DOWN.of(pos), state.type());
        }
        if (occupied) {
            level.scheduledTicks().book(pos, state.type(), INTERVAL);
        }
        updates.comparators(pos, state.type());
    }
}

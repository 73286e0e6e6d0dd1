package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.Minecart;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.NeighborUpdater;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;

/** Gives power as soon as a cart is on it, and checks again every 20 ticks. Comparators read the cart's contents. */
public final class DetectorRailBlock extends BaseRailBlock implements HasAnalogOutput {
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
        return SignalGetter.of(state.get(POWERED));
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return SignalGetter.of(state.get(POWERED) && toward == Direction.DOWN);
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        List<InventoryContainer> carts = level.entityManager().within(SENSOR.at(pos), InventoryContainer.class);
        return state.get(POWERED) && !carts.isEmpty() ? carts.getFirst().signal() : 0;
    }

    @Override
    void onShapeChosen(Level level, BlockPos pos, BlockState state) {
        super.onShapeChosen(level, pos, state);
        if (level.getBlock(pos).is(state.type())) {
            detect(level, pos, state);
        }
    }

    private static void detect(Level level, BlockPos pos, BlockState state) {
        if (!hasSupport(level, pos)) {
            return;
        }
        NeighborUpdater updates = level.updates();
        boolean occupied =
                !level.entityManager().within(SENSOR.at(pos), Minecart.class).isEmpty();
        if (occupied != state.get(POWERED)) {
            level.setBlock(pos, state.with(POWERED, occupied), UpdateFlags.NORMAL);
            for (BlockPos end : RailState.ends(pos, RailShape.of(state))) {
                updates.at(end, level.getBlock(end), level.getBlock(end).type());
            }
            updates.around(pos, state.type());
            updates.around(Direction.DOWN.of(pos), state.type());
        }
        if (occupied) {
            level.scheduledTicks().schedule(pos, state.type(), INTERVAL);
        }
        updates.comparators(pos, state.type());
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWER;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Support;
import dev.tickproof.sim.entity.ArmorStand;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Signals;
import dev.tickproof.sim.world.Write;

/** Turns on as soon as something is on it, and then looks again at intervals. Stone ones feel only the living. */
public final class PressurePlate extends Switch {
    private static final Aabb SENSOR = new Aabb(0.0625, 0, 0.0625, 0.9375, 0.25, 0.9375);

    private final boolean weighted;
    private final int fullLoad;
    private final Class<? extends Entity> felt;

    public PressurePlate(BlockType type) {
        weighted = type.has(POWER);
        fullLoad = !weighted ? 1 : type.name().startsWith("heavy") ? 150 : 15;
        felt = type.isIn("stone_pressure_plates") ? ArmorStand.class : Entity.class;
    }

    @Override
    public Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        return level.isSturdy(support, face, Support.RIM) || level.isSturdy(support, face, Support.CENTRE);
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (strength(state) == 0) {
            weigh(level, pos, state);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (strength(state) > 0) {
            weigh(level, pos, state);
        }
    }

    @Override
    int strength(BlockState state) {
        return weighted ? state.get(POWER) : super.strength(state);
    }

    private void weigh(Level level, BlockPos pos, BlockState state) {
        long load = level.population().within(SENSOR.at(pos), felt).stream()
                .filter(Entity::pressesPlates)
                .limit(fullLoad)
                .count();
        int strength = (int) Math.ceil((float) load / fullLoad * Signals.MAX);
        if (strength != strength(state)) {
            level.setBlock(
                    pos, weighted ? state.with(POWER, strength) : state.with(POWERED, strength > 0), Write.SHAPES_ONLY);
            updateOutputs(level, pos, state);
        }
        if (strength > 0) {
            level.scheduledTicks().book(pos, state.type(), weighted ? 10 : 20);
        }
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.POWER;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.entity.ArmorStand;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** All plates. One turns on when an entity enters, and rechecks at intervals. Stone ones detect only the living. */
public final class BasePressurePlateBlock extends SwitchBlock {
    private static final Aabb SENSOR = new Aabb(0.0625, 0, 0.0625, 0.9375, 0.25, 0.9375);

    private final boolean weighted;
    private final int maxWeight;
    private final Class<? extends Entity> detected;

    public BasePressurePlateBlock(BlockType type) {
        weighted = type.has(POWER);
        maxWeight = !weighted ? 1 : type.name().startsWith("heavy") ? 150 : 15;
        detected = type.isIn("stone_pressure_plates") ? ArmorStand.class : Entity.class;
    }

    @Override
    public Direction supportSide(BlockState state) {
        return Direction.DOWN;
    }

    @Override
    public boolean holds(Level level, BlockPos support, Direction face) {
        return level.isSturdy(support, face, SupportType.RIGID) || level.isSturdy(support, face, SupportType.CENTRE);
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (strength(state) == 0) {
            checkPressed(level, pos, state);
        }
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        if (strength(state) > 0) {
            checkPressed(level, pos, state);
        }
    }

    @Override
    int strength(BlockState state) {
        return weighted ? state.get(POWER) : super.strength(state);
    }

    private void checkPressed(Level level, BlockPos pos, BlockState state) {
        long count = level.entityManager().within(SENSOR.at(pos), detected).stream()
                .filter(Entity::pressesPlates)
                .limit(maxWeight)
                .count();
        int strength = (int) Math.ceil((float) count / maxWeight * SignalGetter.MAX);
        if (strength != strength(state)) {
            level.setBlock(
                    pos,
                    weighted ? state.with(POWER, strength) : state.with(POWERED, strength > 0),
                    UpdateFlags.SHAPES_ONLY);
            updateOutputs(level, pos, state);
        }
        if (strength > 0) {
            level.scheduledTicks().schedule(pos, state.type(), weighted ? 10 : 20);
        }
    }
}

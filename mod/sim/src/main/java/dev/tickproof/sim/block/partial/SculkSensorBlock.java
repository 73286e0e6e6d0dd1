package dev.tickproof.sim.block.partial;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWER;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import dev.tickproof.sim.world.Vibrations;

/** A sculk sensor, plain or calibrated. It stays as it is, and {@link Vibrations} reports when it would hear. */
final class SculkSensorBlock implements HasAnalogOutput {
    private static final Property<String> PHASE = new Property<>("sculk_sensor_phase");

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type()) && state.get(POWER) > 0) {
            level.setBlock(pos, state.with(POWER, 0), UpdateFlags.SHAPES_ONLY | UpdateFlags.NO_SHAPES);
        }
    }

    @Override
    public int power(Level level, BlockPos pos, BlockState state, Direction toward) {
        return state.type().has(FACING) && toward.opposite() == state.get(FACING) ? 0 : state.get(POWER);
    }

    @Override
    public int strongPower(Level level, BlockPos pos, BlockState state, Direction toward) {
        return toward == Direction.DOWN ? state.get(POWER) : 0;
    }

    @Override
    public int getAnalogOutputSignal(Level level, BlockPos pos, BlockState state) {
        return state.get(PHASE).equals("active")
                ? level.blockData(pos)
                        .map(data -> data.getInt("last_vibration_frequency", 0))
                        .orElse(0)
                : 0;
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new SculkSensorBlockEntity(level, pos, state.type());
    }

    private static final class SculkSensorBlockEntity extends BlockEntity implements Vibrations.Listener {
        SculkSensorBlockEntity(Level level, BlockPos pos, BlockType block) {
            super(level, pos, block);
        }

        @Override
        public int range() {
            return state().type().has(FACING) ? 16 : 8;
        }
    }
}

package dev.tickproof.sim.block.redstone;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.POWER;
import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.HasAnalogOutput;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.ItemFrame;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.SignalGetter;
import dev.tickproof.sim.world.UpdateFlags;

/** Compares or subtracts signals, and reads containers. Its output is the strength stored at its last tick. */
public final class ComparatorBlock extends DiodeBlock {
    private static final Property<String> MODE = new Property<>("mode");
    private static final int DELAY = 2;

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        int result = result(level, pos, state);
        boolean changed = result != output(level, pos);
        if (level.blockEntities().get(pos) instanceof ComparatorBlockEntity comparator) {
            comparator.strength = result;
        }
        if (changed || !subtracts(state)) {
            level.setBlock(pos, state.with(POWERED, result > 0), UpdateFlags.SHAPES_ONLY);
            level.updates().output(pos, state.type(), state.get(FACING).opposite());
        }
    }

    @Override
    public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
        BlockState switched = state.cycle(MODE);
        level.setBlock(pos, switched, UpdateFlags.SHAPES_ONLY);
        if (level.getBlock(pos).is(state.type())) {
            tick(level, pos, switched);
        }
        return true;
    }

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new ComparatorBlockEntity(level, pos);
    }

    @Override
    int output(Level level, BlockPos pos) {
        return level.blockEntities().get(pos) instanceof ComparatorBlockEntity comparator ? comparator.strength : 0;
    }

    @Override
    boolean shouldTurnOn(Level level, BlockPos pos, BlockState state) {
        return result(level, pos, state) > 0;
    }

    @Override
    void checkInputs(Level level, BlockPos pos, BlockState state) {
        int result = result(level, pos, state);
        if (result != output(level, pos) || state.get(POWERED) != result > 0) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY, feedsDiode(level, pos, state) ? -1 : 0);
        }
    }

    private static boolean subtracts(BlockState state) {
        return state.get(MODE).equals("subtract");
    }

    private static int result(Level level, BlockPos pos, BlockState state) {
        int rear = rearInput(level, pos, state);
        Direction clockwise = state.get(FACING).clockwise();
        int side = Math.max(sideInput(level, pos, clockwise), sideInput(level, pos, clockwise.opposite()));
        return side > rear ? 0 : subtracts(state) ? rear - side : rear;
    }

    /**
     * A readable block behind it overrides the power there. A block or an item frame behind a conductor does so unless
     * that power is 15.
     */
    private static int rearInput(Level level, BlockPos pos, BlockState state) {
        Direction back = state.get(FACING);
        int power = powerBehind(level, pos, state);
        int reading = read(level, back.of(pos), back);
        if (reading < 0 && power < SignalGetter.MAX && level.getBlock(pos, back).conducts()) {
            BlockPos beyond = back.of(pos, 2);
            reading = Math.max(read(level, beyond, back), ItemFrame.analogOutput(level, beyond, back));
        }
        return reading < 0 ? power : reading;
    }

    /** What a block gives a comparator that looks this way, or -1 if it is not readable. */
    private static int read(Level level, BlockPos pos, Direction looking) {
        BlockState state = level.getBlock(pos);
        if (!(Behaviours.of(state) instanceof HasAnalogOutput output)) {
            return -1;
        }
        return output.isReadableFrom(state, looking.opposite()) ? output.getAnalogOutputSignal(level, pos, state) : 0;
    }

    private static int sideInput(Level level, BlockPos pos, Direction side) {
        BlockState state = level.getBlock(pos, side);
        if (state.is(Blocks.REDSTONE_WIRE)) {
            return state.get(POWER);
        }
        return state.is(Blocks.REDSTONE_BLOCK)
                ? SignalGetter.MAX
                : Behaviours.of(state).strongPower(level, side.of(pos), state, side.opposite());
    }

    private static final class ComparatorBlockEntity extends BlockEntity {
        private int strength;

        ComparatorBlockEntity(Level level, BlockPos pos) {
            super(level, pos, Blocks.COMPARATOR);
        }

        @Override
        protected void read(CompoundTag nbt) {
            strength = nbt.getInt("OutputSignal", 0);
        }

        @Override
        protected void write(CompoundTag nbt) {
            nbt.putInt("OutputSignal", strength);
        }
    }
}

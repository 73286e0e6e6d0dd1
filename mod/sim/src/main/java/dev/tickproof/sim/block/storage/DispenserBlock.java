package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.use.BlockSource;
import dev.tickproof.sim.item.use.DispenseItemBehavior;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.stream.IntStream;

/** Four ticks after a rising edge, uses or throws one item from a random slot. */
public class DispenserBlock extends ContainerBlock {
    private static final Property<Boolean> TRIGGERED = new Property<>("triggered");
    private static final int SLOTS = 9;
    private static final int DELAY = 4;

    @Override
    public final BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BaseContainerBlockEntity(level, pos, state.type(), SLOTS);
    }

    @Override
    public final void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos) || level.signals().isPowered(Direction.UP.of(pos));
        if (powered && !state.get(TRIGGERED)) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
        level.setBlock(pos, state.with(TRIGGERED, powered), UpdateFlags.SHAPES_ONLY);
    }

    @Override
    public final void tick(Level level, BlockPos pos, BlockState state) {
        Container own = slots(level, pos, state);
        int[] filled = IntStream.range(0, SLOTS)
                .filter(slot -> !own.get(slot).isEmpty())
                .toArray();
        if (filled.length > 0) {
            dispenseFrom(new BlockSource(
                    level, pos, state.get(FACING), own, filled[level.random().nextInt(filled.length)]));
        }
    }

    void dispenseFrom(BlockSource source) {
        source.transfer(null, () -> DispenseItemBehavior.dispense(source));
    }
}

package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.stream.IntStream;

/** Four ticks after a rising edge, passes one item from a random slot into a container ahead, or throws it. */
public final class DropperBlock extends ContainerBlock {
    private static final Property<Boolean> TRIGGERED = new Property<>("triggered");
    private static final int SLOTS = 9;
    private static final int DELAY = 4;
    private static final double SPREAD = 0.103365;

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new BaseContainerBlockEntity(level, pos, state.type(), SLOTS);
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        boolean powered = level.signals().isPowered(pos) || level.signals().isPowered(Direction.UP.of(pos));
        if (powered && !state.get(TRIGGERED)) {
            level.scheduledTicks().schedule(pos, state.type(), DELAY);
        }
        level.setBlock(pos, state.with(TRIGGERED, powered), UpdateFlags.SHAPES_ONLY);
    }

    @Override
    public void tick(Level level, BlockPos pos, BlockState state) {
        Container own = slots(level, pos, state);
        int[] filled = IntStream.range(0, SLOTS)
                .filter(slot -> !own.get(slot).isEmpty())
                .toArray();
        if (filled.length == 0) {
            return;
        }
        int slot = filled[level.random().nextInt(filled.length)];
        ItemStack stack = own.get(slot);
        Container target =
                Transfers.containerAt(level, state.get(FACING).of(pos).centre());
        Transfers.observed(level, own.holder(), target == null ? null : target.holder(), () -> {
            boolean moved = target == null
                    || Transfers.insert(
                                    stack.withCount(1),
                                    target,
                                    own,
                                    state.get(FACING).opposite())
                            == 0;
            if (target == null) {
                dispense(level, pos, state.get(FACING), stack.withCount(1));
            }
            if (moved) {
                own.set(slot, stack.withCount(stack.count() - 1));
            }
            own.changed();
            return moved;
        });
    }

    private static void dispense(Level level, BlockPos pos, Direction facing, ItemStack stack) {
        Vec3 mouth = pos.centre().add(facing.times(0.7)).add(0, facing.isHorizontal() ? -0.15625 : -0.125, 0);
        Vec3 aim = Axis.Y.set(facing.times(level.random().nextDouble(0.2, 0.3)), 0.2);
        ItemEntity.spawn(level, mouth, GameMath.scatter(level.random(), aim, SPREAD), stack, 0);
    }
}

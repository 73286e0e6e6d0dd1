package dev.tickproof.sim.item.use;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.world.Level;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** A dispenser or dropper as it fires, with the slot that it chose. Its actions tell whether an item left the slot. */
public record BlockSource(Level level, BlockPos pos, Direction facing, Container slots, int slot) {
    private static final double SPREAD = 0.103365;

    /** The cell in front of it. */
    public BlockPos front() {
        return facing.of(pos);
    }

    /** One item of the chosen stack. */
    public ItemStack one() {
        return slots.get(slot).withCount(1);
    }

    /** Runs an action as a transfer in the audit log, and then updates comparators. The target may be null. */
    public void transfer(Container target, BooleanSupplier action) {
        Transfers.observed(level, slots.holder(), target == null ? null : target.holder(), () -> {
            boolean moved = action.getAsBoolean();
            slots.changed();
            return moved;
        });
    }

    /** Takes one item from the slot if it was used. */
    public boolean consumeIf(boolean used) {
        if (used) {
            slots.set(slot, slots.get(slot).withCount(slots.get(slot).count() - 1));
        }
        return used;
    }

    /** Throws one item out: the game's {@code DefaultDispenseItemBehavior}. */
    public boolean throwOne() {
        throwOut(one());
        return consumeIf(true);
    }

    /** Trades one item for another, which goes into the same slot, or else any slot, or else is thrown out. */
    boolean exchange(ItemStack result) {
        consumeIf(true);
        IntStream.concat(IntStream.of(slot).filter(own -> slots.get(own).isEmpty()), IntStream.range(0, slots.size()))
                .filter(index -> slots.get(index).isEmpty()
                        || (slots.get(index).stacksWith(result)
                                && !slots.get(index).isFull()))
                .findFirst()
                .ifPresentOrElse(
                        index -> slots.set(
                                index, result.withCount(slots.get(index).count() + 1)),
                        () -> throwOut(result));
        return true;
    }

    /** The point just outside its opening. */
    Vec3 mouth() {
        return pos.centre().add(facing.times(0.7));
    }

    private void throwOut(ItemStack stack) {
        Vec3 start = mouth().add(0, facing.isHorizontal() ? -0.15625 : -0.125, 0);
        Vec3 aim = Axis.Y.set(facing.times(level.random().nextDouble(0.2, 0.3)), 0.2);
        ItemEntity.spawn(level, start, GameMath.scatter(level.random(), aim, SPREAD), stack, 0);
    }
}

package dev.tickproof.sim.item;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.world.Level;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** How hoppers, hopper carts and droppers move items: the static methods of the game's {@code HopperBlockEntity}. */
public final class Transfers {
    /** Loose items are taken from the bowl and the cell above it. */
    private static final Aabb INTAKE = new Aabb(-0.5, 0.1875, -0.5, 0.5, 1.5, 0.5);

    private Transfers() {}

    /** The area from which a hopper centred on {@code middle} collects item entities. */
    public static Aabb intake(Vec3 middle) {
        return INTAKE.move(middle);
    }

    /** The container block at a point, or else a random one of the carts there, or null. */
    public static Container containerAt(Level level, Vec3 point) {
        BlockPos pos = point.cell();
        BlockState state = level.getBlock(pos);
        if (Behaviours.of(state) instanceof HasContainer block) {
            return block.slots(level, pos, state);
        }
        List<InventoryContainer> carts =
                level.entityManager().within(Aabb.UNIT.move(point.add(-0.5, -0.5, -0.5)), InventoryContainer.class);
        if (carts.size() > 1) {
            // The next tick may pick another cart, so it cannot be skipped as idle.
            level.blockEntities().markChanged();
        }
        return carts.isEmpty() ? null : carts.get(level.random().nextInt(carts.size()));
    }

    /** Takes one item from the container above. If there is none, an {@code open} hopper collects dropped items. */
    public static boolean pull(Level level, Container hopper, Vec3 middle, boolean open) {
        Container source = containerAt(level, middle.add(0, 1, 0));
        if (source == null) {
            return open && collectAny(level, intake(middle), hopper);
        }
        return !source.isEmpty()
                && observed(level, source.holder(), hopper.holder(), () -> {
                    boolean moved = source.slotsForFace(Direction.DOWN)
                            .anyMatch(slot -> source.canTakeItem(hopper, slot) && moveOne(source, slot, hopper, null));
                    if (moved) {
                        source.changed();
                    }
                    return moved;
                });
    }

    /** Passes the first item that fits from a hopper to the container that it faces. */
    public static boolean push(Level level, Container hopper, BlockPos pos, Direction facing) {
        Container target = containerAt(level, facing.of(pos).centre());
        Direction face = facing.opposite();
        return target != null
                && !target.slotsForFace(face).allMatch(slot -> target.get(slot).isFull())
                && observed(
                        level,
                        hopper.holder(),
                        target.holder(),
                        () -> IntStream.range(0, hopper.size()).anyMatch(slot -> moveOne(hopper, slot, target, face)));
    }

    /** Takes loose items from an area until a whole stack has gone in. */
    public static boolean collectAny(Level level, Aabb area, Container hopper) {
        return level.entityManager().within(area, ItemEntity.class).stream()
                .anyMatch(item -> collect(level, item, hopper));
    }

    /** Takes as much of a loose stack as fits, and tells whether that was all. */
    public static boolean collect(Level level, ItemEntity item, Container hopper) {
        observed(level, new Holder.Entity(item), hopper.holder(), () -> {
            int left = insert(item.stack(), hopper, null, null);
            if (left == item.stack().count()) {
                return false;
            }
            item.setCount(left);
            return true;
        });
        return item.isRemoved();
    }

    /**
     * Fills the first slots that take a stack through a face, and returns the count that is left. The source may be
     * null, and so may the face of a container whose faces are all alike.
     */
    public static int insert(ItemStack stack, Container target, Container source, Direction face) {
        int left = stack.count();
        for (int slot : target.slotsForFace(face).toArray()) {
            ItemStack present = target.get(slot);
            int taken = Math.min(left, stack.limit() - present.count());
            if (taken > 0 && (present.isEmpty() || present.stacksWith(stack)) && target.canPlaceItem(slot, stack)) {
                boolean wasEmpty = target.isEmpty();
                target.set(slot, stack.withCount(present.count() + taken));
                left -= taken;
                if (wasEmpty) {
                    target.firstFilledBy(source);
                }
                target.changed();
            }
        }
        return left;
    }

    /** Runs an attempted transfer and reports it to the audit hooks. True if anything moved. */
    public static boolean observed(Level level, Holder from, Holder to, BooleanSupplier attempt) {
        level.hooks().enterTransfer(level, from, to);
        try {
            boolean moved = attempt.getAsBoolean();
            if (moved) {
                level.blockEntities().markChanged();
                level.hooks().itemsMoved();
            }
            return moved;
        } finally {
            level.hooks().leave();
        }
    }

    /** The item is taken out before it is known to fit, and comparators notice that even if it is put back. */
    private static boolean moveOne(Container source, int slot, Container target, Direction face) {
        ItemStack stack = source.get(slot);
        if (stack.isEmpty()) {
            return false;
        }
        source.set(slot, stack.withCount(stack.count() - 1));
        source.touched(slot);
        if (insert(stack.withCount(1), target, source, face) > 0) {
            source.set(slot, stack);
            return false;
        }
        return true;
    }
}

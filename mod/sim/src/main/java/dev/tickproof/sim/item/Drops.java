package dev.tickproof.sim.item;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.world.Level;
import java.util.random.RandomGenerator;

/** Spawns dropped items: the game's {@code Block.popResource} and {@code Containers.dropContents}. */
public final class Drops {
    private static final double SPILL_SPREAD = 0.11485;

    private Drops() {}

    /** Drops what a block leaves when it breaks. Its block entity must still be there. */
    public static void ofBlock(Level level, BlockPos pos, BlockState state) {
        if (!level.gameRules().isOn("block_drops")) {
            return;
        }
        BlockEntity entity = level.blockEntities().get(pos);
        state.drops().forEach(drop -> {
            RandomGenerator random = level.random();
            Vec3 at = pos.centre()
                    .add(
                            random.nextDouble(-0.25, 0.25),
                            random.nextDouble(-0.375, 0.125),
                            random.nextDouble(-0.25, 0.25));
            pop(
                    level,
                    at,
                    new ItemStack(
                            drop.item(), drop.count(), entity == null ? new CompoundTag() : entity.dropComponents()));
        });
    }

    /** Spawns a stack with a small upward velocity. */
    public static void pop(Level level, Vec3 at, ItemStack stack) {
        pop(level, at, stack, ItemEntity.PICKUP_DELAY);
    }

    public static void pop(Level level, Vec3 at, ItemStack stack, int pickupDelay) {
        RandomGenerator random = level.random();
        ItemEntity.spawn(
                level,
                at,
                new Vec3(random.nextDouble(-0.1, 0.1), 0.2, random.nextDouble(-0.1, 0.1)),
                stack,
                pickupDelay);
    }

    /** Drops a container's items in a cell, in stacks of 10 to 30. */
    public static void spill(Level level, BlockPos cell, Inventory inventory) {
        RandomGenerator random = level.random();
        for (ItemStack stack : inventory.drain()) {
            Vec3 at = new Vec3(
                    cell.x() + random.nextDouble(0.125, 0.875),
                    cell.y() + random.nextDouble(0.75),
                    cell.z() + random.nextDouble(0.125, 0.875));
            int left = stack.count();
            while (left > 0) {
                int count = Math.min(left, random.nextInt(10, 31));
                left -= count;
                ItemEntity.spawn(
                        level,
                        at,
                        GameMath.scatter(random, new Vec3(0, 0.2, 0), SPILL_SPREAD),
                        stack.withCount(count),
                        0);
            }
        }
    }
}

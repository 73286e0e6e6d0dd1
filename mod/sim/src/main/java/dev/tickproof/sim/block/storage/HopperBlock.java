package dev.tickproof.sim.block.storage;

import static dev.tickproof.sim.data.Property.ENABLED;
import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.function.BooleanSupplier;

/** Pushes one item and pulls one, then waits eight ticks. Power locks it. */
public final class HopperBlock extends ContainerBlock {
    private static final int SLOTS = 5;
    private static final int COOLDOWN = 8;

    @Override
    public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
        return new HopperBlockEntity(level, pos);
    }

    @Override
    public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
        if (!old.is(state.type())) {
            neighborChanged(level, pos, state, state.type());
        }
    }

    @Override
    public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
        level.setBlock(pos, state.with(ENABLED, !level.signals().isPowered(pos)), UpdateFlags.SHAPES_ONLY);
    }

    @Override
    public void entityInside(Level level, BlockPos pos, BlockState state, Entity entity) {
        if (entity instanceof ItemEntity item
                && item.box().intersects(Transfers.intake(pos.centre()))
                && level.blockEntities().get(pos) instanceof HopperBlockEntity hopper) {
            hopper.tryMoveItems(() -> Transfers.collect(level, item, hopper));
        }
    }

    private static final class HopperBlockEntity extends BaseContainerBlockEntity implements TickingBlockEntity {
        private int cooldown = -1;
        private long lastTicked;

        HopperBlockEntity(Level level, BlockPos pos) {
            super(level, pos, Blocks.HOPPER, SLOTS);
        }

        @Override
        public boolean tick() {
            lastTicked = level.gameTime();
            cooldown = Math.max(0, cooldown - 1);
            tryMoveItems(this::pull);
            return cooldown > 0;
        }

        /** If it has already ticked, it waits one tick less, so that tick order does not change item speed. */
        @Override
        public void firstFilledBy(Container source) {
            if (cooldown <= COOLDOWN) {
                cooldown = source instanceof HopperBlockEntity other && lastTicked >= other.lastTicked
                        ? COOLDOWN - 1
                        : COOLDOWN;
            }
        }

        /** Unlike other containers, it tells comparators only of transfers that succeed. */
        @Override
        public void touched(int slot) {}

        @Override
        protected void read(CompoundTag nbt) {
            super.read(nbt);
            cooldown = nbt.getInt("TransferCooldown", -1);
        }

        @Override
        protected void write(CompoundTag nbt) {
            super.write(nbt);
            nbt.putInt("TransferCooldown", cooldown);
        }

        private void tryMoveItems(BooleanSupplier intake) {
            if (cooldown > 0 || !state().get(ENABLED)) {
                return;
            }
            boolean pushed = !isEmpty() && Transfers.push(level, this, pos, state().get(FACING));
            boolean pulled = !isFull() && intake.getAsBoolean();
            if (pushed || pulled) {
                cooldown = COOLDOWN;
                changed();
            }
        }

        private boolean pull() {
            BlockState above = level.getBlock(pos, Direction.UP);
            boolean open = !above.collision().isCube() || above.type().isIn("does_not_block_hoppers");
            return Transfers.pull(level, this, pos.centre(), open);
        }
    }
}

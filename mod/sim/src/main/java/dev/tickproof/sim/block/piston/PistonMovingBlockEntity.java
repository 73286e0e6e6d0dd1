package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.EXTENDED;
import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.TickingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Optional;

/** A block in motion. It advances half a cell in each of two ticks, and lands in the third. */
final class PistonMovingBlockEntity extends BlockEntity implements TickingBlockEntity {
    static final float STEP = 0.5f;

    private static final Property<Boolean> SHORT = new Property<>("short");
    private static final String CURRENT_PROGRESS = "current_progress";

    private Movement movement;
    private float progress;
    private float previousProgress;
    private long lastTicked = -1;

    PistonMovingBlockEntity(Level level, BlockPos pos, Movement movement) {
        super(level, pos, Blocks.MOVING_PISTON);
        this.movement = movement;
    }

    static void create(Level level, BlockPos pos, Movement movement) {
        if (level.getBlock(pos).is(Blocks.MOVING_PISTON)) {
            level.blockEntities().add(new PistonMovingBlockEntity(level, pos, movement));
        }
    }

    static Optional<PistonMovingBlockEntity> at(Level level, BlockPos pos) {
        return level.blockEntities().get(pos) instanceof PistonMovingBlockEntity moving
                ? Optional.of(moving)
                : Optional.empty();
    }

    boolean isPushed(Direction direction) {
        return movement.extending() && movement.facing() == direction;
    }

    /** Whether a retraction that is queued now is too early to pull this block back. */
    boolean hasJustStarted() {
        return previousProgress < STEP || lastTicked == level.gameTime() || level.isHandlingTick();
    }

    @Override
    public boolean tick() {
        lastTicked = level.gameTime();
        previousProgress = progress;
        if (progress >= 1) {
            finish();
        } else {
            BlockState pusher = movement.isWithdrawingBase() ? head(progress > 0.25f) : movement.block();
            new PistonEntityPusher(level, pos, movement, offset()).apply(pusher.collision());
            progress = Math.min(1, progress + STEP);
        }
        return true;
    }

    /** Ends the move at once. A moving piston head or base leaves air. */
    void finalTick() {
        level.blockEntities().remove(pos);
        if (state().is(Blocks.MOVING_PISTON)) {
            BlockState result =
                    movement.isPistonPart() ? Blocks.AIR : level.updates().fitted(pos, movement.block());
            level.setBlock(pos, result, UpdateFlags.NORMAL);
            level.updates().at(pos, result.type());
        }
    }

    /** Its shape at its current progress. Entities that a piston is moving the same way pass through it. */
    Shape collisionShape(Direction pistonDirection) {
        Shape fixed = movement.isWithdrawingBase()
                ? movement.block().with(EXTENDED, true).collision()
                : Shape.EMPTY;
        if (progress < 1 && pistonDirection == movement.motion()) {
            return fixed;
        }
        BlockState moving = movement.isPistonPart() ? head(movement.extending() != progress > 0.75f) : movement.block();
        return fixed.plus(moving.collision(), offset());
    }

    @Override
    public CompoundTag saveExactly() {
        return save().putFloat(CURRENT_PROGRESS, progress);
    }

    @Override
    protected void read(CompoundTag nbt) {
        movement = new Movement(
                Behaviours.requireModelled(BlockState.fromNbt(nbt.getCompound("blockState"))),
                Direction.ALL.get(Math.abs(nbt.getInt("facing", 0) % 6)),
                nbt.getBoolean("extending", false),
                nbt.getBoolean("source", false));
        float saved = nbt.getFloat("progress", 0);
        previousProgress = saved > 0 ? Math.min(saved, 1) : 0;
        float current = nbt.getFloat(CURRENT_PROGRESS, 0);
        progress = current > previousProgress ? Math.min(current, 1) : previousProgress;
        nbt.remove(CURRENT_PROGRESS);
    }

    @Override
    protected void write(CompoundTag nbt) {
        nbt.put("blockState", movement.block().toNbt())
                .putByte("facing", movement.facing().ordinal())
                .putFloat("progress", previousProgress)
                .putBoolean("extending", movement.extending())
                .putBoolean("source", movement.isPistonPart());
    }

    private void finish() {
        level.blockEntities().remove(pos);
        BlockState result = level.updates().fitted(pos, movement.block());
        if (result.isAir()) {
            level.setBlock(pos, movement.block(), UpdateFlags.BY_PISTON | UpdateFlags.NO_SHAPES);
            level.destroyBlock(pos, true);
        } else {
            level.setBlock(pos, result.waterlogged(false), UpdateFlags.NORMAL | UpdateFlags.BY_PISTON);
            level.updates().at(pos, result.type());
        }
    }

    private Vec3 offset() {
        return movement.motion().times(progress - 1);
    }

    private BlockState head(boolean shortened) {
        return Blocks.PISTON_HEAD.defaultState().with(FACING, movement.facing()).with(SHORT, shortened);
    }

    /**
     * What moves, and which way its piston faces and goes.
     *
     * @param isPistonPart whether it is the piston's own head on the way out, or its base on the way in
     */
    record Movement(BlockState block, Direction facing, boolean extending, boolean isPistonPart) {
        Direction motion() {
            return extending ? facing : facing.opposite();
        }

        boolean isWithdrawingBase() {
            return isPistonPart && !extending && PistonBaseBlock.is(block);
        }
    }
}

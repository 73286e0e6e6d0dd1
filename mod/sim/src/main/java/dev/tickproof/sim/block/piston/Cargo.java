package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.EXTENDED;
import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.Ticking;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Write;
import java.util.Optional;

/** A block in motion. It advances half a cell in each of two ticks, and lands in the third. */
final class Cargo extends BlockEntity implements Ticking {
    static final float STEP = 0.5f;

    private static final Property<Boolean> SHORT = new Property<>("short");
    private static final String CURRENT_PROGRESS = "current_progress";

    private Trip trip;
    private float progress;
    private float previousProgress;
    private long lastTicked = -1;

    Cargo(Level level, BlockPos pos, Trip trip) {
        super(level, pos, Blocks.MOVING_PISTON);
        this.trip = trip;
    }

    static void launch(Level level, BlockPos pos, Trip trip) {
        if (level.getBlock(pos).is(Blocks.MOVING_PISTON)) {
            level.blockEntities().add(new Cargo(level, pos, trip));
        }
    }

    static Optional<Cargo> at(Level level, BlockPos pos) {
        return level.blockEntities().get(pos) instanceof Cargo cargo ? Optional.of(cargo) : Optional.empty();
    }

    boolean isPushed(Direction direction) {
        return trip.extending() && trip.facing() == direction;
    }

    /** Whether a retraction that is queued now is too early to pull this block back. */
    boolean hasJustSetOut() {
        return previousProgress < STEP || lastTicked == level.gameTime() || level.isInBlockPhases();
    }

    @Override
    public boolean tick() {
        lastTicked = level.gameTime();
        previousProgress = progress;
        if (progress >= 1) {
            land();
        } else {
            BlockState pusher = trip.isWithdrawingBase() ? head(progress > 0.25f) : trip.block();
            new Shove(level, pos, trip, offset()).apply(pusher.collision());
            progress = Math.min(1, progress + STEP);
        }
        return true;
    }

    /** Ends the move at once. A piston's own part just vanishes. */
    void landEarly() {
        level.blockEntities().remove(pos);
        if (state().is(Blocks.MOVING_PISTON)) {
            BlockState landed =
                    trip.isPistonPart() ? Blocks.AIR : level.updates().fitted(pos, trip.block());
            level.setBlock(pos, landed, Write.NORMAL);
            level.updates().at(pos, landed.type());
        }
    }

    /** Its shape where it now is. Entities that a piston is moving the same way pass through it. */
    Shape collisionShape(Direction shove) {
        Shape fixed =
                trip.isWithdrawingBase() ? trip.block().with(EXTENDED, true).collision() : Shape.EMPTY;
        if (progress < 1 && shove == trip.motion()) {
            return fixed;
        }
        BlockState moving = trip.isPistonPart() ? head(trip.extending() != progress > 0.75f) : trip.block();
        return fixed.plus(moving.collision(), offset());
    }

    @Override
    public CompoundTag saveExactly() {
        return save().putFloat(CURRENT_PROGRESS, progress);
    }

    @Override
    protected void read(CompoundTag nbt) {
        trip = new Trip(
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
        nbt.put("blockState", trip.block().toNbt())
                .putByte("facing", trip.facing().ordinal())
                .putFloat("progress", previousProgress)
                .putBoolean("extending", trip.extending())
                .putBoolean("source", trip.isPistonPart());
    }

    private void land() {
        level.blockEntities().remove(pos);
        BlockState landed = level.updates().fitted(pos, trip.block());
        if (landed.isAir()) {
            level.setBlock(pos, trip.block(), Write.BY_PISTON | Write.NO_SHAPES);
            level.destroyBlock(pos, true);
        } else {
            level.setBlock(pos, landed, Write.NORMAL | Write.BY_PISTON);
            level.updates().at(pos, landed.type());
        }
    }

    private Vec3 offset() {
        return trip.motion().times(progress - 1);
    }

    private BlockState head(boolean shortened) {
        return Blocks.PISTON_HEAD.defaultState().with(FACING, trip.facing()).with(SHORT, shortened);
    }

    /**
     * What moves, and which way its piston faces and goes.
     *
     * @param isPistonPart whether it is the piston's own head on the way out, or its base on the way in
     */
    record Trip(BlockState block, Direction facing, boolean extending, boolean isPistonPart) {
        Direction motion() {
            return extending ? facing : facing.opposite();
        }

        boolean isWithdrawingBase() {
            return isPistonPart && !extending && Piston.is(block);
        }
    }
}

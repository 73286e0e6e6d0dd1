package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The movement half of the game's {@code Entity}: position, velocity, collisions and the effects of blocks. */
public abstract class EntityPhysics {
    private static final double TINY = 1e-7;
    private static final double MAX_PISTON_MOVE = 0.51;
    private static final double MAX_LOADED_SPEED = 10;
    private static final double SLIME_BOUNCE = 0.8f;

    final Level level;
    final EntityFluidInteraction fluids = new EntityFluidInteraction();

    private final EntityType kind;
    private final SupportingBlock supportingBlock = new SupportingBlock();
    private final double[] pistonDeltas = new double[3];
    private long pistonDeltasGameTime = -1;
    private Vec3 position = Vec3.ZERO;
    private BlockPos cell = position.cell();
    private Aabb box = Aabb.UNIT;
    private Vec3 velocity = Vec3.ZERO;
    private float yaw;
    private float pitch;
    private boolean onGround;
    private boolean horizontalCollision;
    private double fallDistance;
    private Vec3 stuckSpeedMultiplier;

    EntityPhysics(Level level, EntityType kind) {
        this.level = level;
        this.kind = kind;
    }

    public final EntityType kind() {
        return kind;
    }

    /** The centre of its feet. */
    public final Vec3 position() {
        return position;
    }

    /** The cell of its feet. */
    public final BlockPos cell() {
        return cell;
    }

    public final Aabb box() {
        return box;
    }

    public final Vec3 velocity() {
        return velocity;
    }

    public final float yaw() {
        return yaw;
    }

    public final float pitch() {
        return pitch;
    }

    /** Whether its latest move was stopped on the way down. */
    public final boolean isOnGround() {
        return onGround;
    }

    public final boolean standsOn(BlockPos pos) {
        return supportingBlock.isOn(pos);
    }

    public final void setPosition(Vec3 to) {
        BlockPos from = cell;
        position = anchored(to);
        cell = position.cell();
        box = boxAt(position);
        level.entityManager().moved(self(), from);
    }

    /** As in the game, a velocity that is not finite is ignored. */
    public final void setVelocity(Vec3 to) {
        if (Double.isFinite(to.x()) && Double.isFinite(to.y()) && Double.isFinite(to.z())) {
            velocity = to;
        }
    }

    public final void resetFallDistance() {
        fallDistance = 0;
    }

    /** Scales its next move by these factors, and zeroes its velocity at that move. */
    public final void makeStuckInBlock(Vec3 factors) {
        resetFallDistance();
        stuckSpeedMultiplier = factors;
    }

    /** Speeds it up or down in a cell of a bubble column. The cell at the surface is the stronger. */
    public void inBubbleColumn(boolean dragsDown, boolean atSurface) {
        double speed = dragsDown
                ? Math.max(atSurface ? -0.9 : -0.3, velocity.y() - 0.03)
                : Math.min(atSurface ? 1.8 : 0.7, velocity.y() + (atSurface ? 0.1 : 0.06));
        velocity = Axis.Y.set(velocity, speed);
        if (!atSurface) {
            resetFallDistance();
        }
    }

    /** Moves it by a piston's push. Blocks that are moving toward {@code passable} do not stop it. */
    public final void moveByPiston(Direction way, double distance, Direction passable) {
        if (pistonDeltasGameTime != level.gameTime()) {
            Arrays.fill(pistonDeltas, 0);
            pistonDeltasGameTime = level.gameTime();
        }
        int axis = way.axis().ordinal();
        double total = Math.clamp(pistonDeltas[axis] + distance * way.sign(), -MAX_PISTON_MOVE, MAX_PISTON_MOVE);
        double allowed = total - pistonDeltas[axis];
        pistonDeltas[axis] = total;
        Vec3 from = position;
        if (Math.abs(allowed) > 1e-5f) {
            move(way.axis().set(Vec3.ZERO, allowed), passable);
        }
        applyEffectsFromBlocks(from);
    }

    abstract Entity self();

    abstract boolean hasGravity();

    /** Where it comes to be when it is put at a point. */
    Vec3 anchored(Vec3 to) {
        return to;
    }

    /** How much speed it gains downward in each tick. */
    double gravity() {
        return 0.04;
    }

    /** How much of its speed it keeps in each tick in the air. */
    double airDrag() {
        return 0.98f;
    }

    /** Whether it passes through everything, and touches nothing. */
    boolean noPhysics() {
        return false;
    }

    /** The boxes of the entities in an area that stop it. */
    List<Aabb> entityObstacles(Aabb area) {
        return List.of();
    }

    Aabb boxAt(Vec3 feet) {
        return Aabb.standing(feet, kind.width(), kind.height());
    }

    /** How far below its feet the block that gives friction is looked up. */
    float groundOffset() {
        return 0.500001f;
    }

    /** The factor by which the block that it is in or on slows it after each move. */
    float speedFactor() {
        BlockType here = level.getBlock(cell).type();
        boolean afloat = here == Blocks.WATER || here == Blocks.BUBBLE_COLUMN;
        return here.speedFactor() == 1 && !afloat ? ground().speedFactor() : here.speedFactor();
    }

    final BlockType ground() {
        return level.getBlock(supportingBlock.below(level, position, groundOffset()))
                .type();
    }

    final void setRotation(float newYaw, float newPitch) {
        yaw = newYaw % 360;
        pitch = Math.clamp(newPitch % 360, -90, 90);
    }

    final void setOnGround(boolean standing) {
        onGround = standing;
        supportingBlock.update(level, self(), Vec3.ZERO);
    }

    final boolean isInWater() {
        return fluids.waterHeight() > 0;
    }

    final boolean isInLava() {
        return fluids.lavaHeight() > 0;
    }

    /** Whether its latest move was stopped sideways. */
    final boolean hitWall() {
        return horizontalCollision;
    }

    /** Notes which fluids it is in, and lets their currents push it. */
    final void updateFluidInteraction() {
        fluids.update(level, this);
        if (isInWater()) {
            resetFallDistance();
        }
    }

    /** Called in each move, before a collision takes its speed away. */
    void checkFallDamage() {}

    final void applyGravity() {
        if (hasGravity()) {
            velocity = velocity.add(0, -gravity(), 0);
        }
    }

    /** Moves as far as it can. {@code pistonDirection} is null unless a piston is moving it. */
    void move(Vec3 intended, Direction pistonDirection) {
        if (noPhysics()) {
            setPosition(position.add(intended));
            return;
        }
        Vec3 wanted = intended;
        if (stuckSpeedMultiplier != null) {
            wanted = pistonDirection == null
                    ? intended.multiply(stuckSpeedMultiplier.x(), stuckSpeedMultiplier.y(), stuckSpeedMultiplier.z())
                    : intended;
            stuckSpeedMultiplier = null;
            velocity = Vec3.ZERO;
        }
        Vec3 allowed = wanted.lengthSquared() == 0
                ? wanted
                : Collisions.clip(box, wanted, obstacles(box.sweep(wanted), pistonDirection));
        if (allowed.lengthSquared() > TINY || wanted.lengthSquared() - allowed.lengthSquared() < TINY) {
            setPosition(position.add(allowed));
        }
        onGround = allowed.y() != wanted.y() && wanted.y() < 0;
        supportingBlock.update(level, self(), allowed);
        horizontalCollision =
                Math.abs(wanted.x() - allowed.x()) >= 1e-5f || Math.abs(wanted.z() - allowed.z()) >= 1e-5f;
        checkFallDamage();
        fallDistance = onGround || isInWater() ? 0 : fallDistance - (float) Math.min(0, allowed.y());
        float factor = speedFactor();
        velocity = new Vec3(
                Math.abs(wanted.x() - allowed.x()) < 1e-5f ? velocity.x() * factor : 0,
                wanted.y() == allowed.y() ? velocity.y() : bounceSpeed(allowed.y()),
                Math.abs(wanted.z() - allowed.z()) < 1e-5f ? velocity.z() * factor : 0);
    }

    /** Calls {@code stepOn} for the block below, then {@code entityInside} for each block passed since {@code from}. */
    final void applyEffectsFromBlocks(Vec3 from) {
        if (noPhysics()) {
            return;
        }
        if (onGround) {
            BlockPos under = underfoot();
            BlockState state = level.getBlock(under);
            Behaviours.of(state).stepOn(level, under, state, self());
        }
        InsideBlocks.apply(self(), from);
    }

    static void requireFinite(CompoundTag nbt) {
        for (String key : List.of("Pos", "Rotation")) {
            if (!Arrays.stream(nbt.getList(key).doubles()).allMatch(value -> Float.isFinite((float) value))) {
                throw new GameRefusal("An entity's " + key + " must be finite, not " + nbt.get(key));
            }
        }
    }

    final void readMotion(CompoundTag nbt) {
        double[] pos = nbt.getDoubles("Pos", 0, 0, 0);
        double[] motion = Arrays.stream(nbt.getDoubles("Motion", 0, 0, 0))
                .map(speed -> Math.abs(speed) > MAX_LOADED_SPEED ? 0 : speed)
                .toArray();
        double[] rotation = nbt.getDoubles("Rotation", 0, 0);
        setPosition(new Vec3(
                Math.clamp(pos[0], -3.0000512e7, 3.0000512e7),
                Math.clamp(pos[1], -2e7, 2e7),
                Math.clamp(pos[2], -3.0000512e7, 3.0000512e7)));
        setVelocity(new Vec3(motion[0], motion[1], motion[2]));
        setRotation((float) rotation[0], (float) rotation[1]);
        fallDistance = nbt.getDouble("fall_distance", 0);
        onGround = nbt.getBoolean("OnGround", false);
    }

    final void writeMotion(CompoundTag nbt) {
        // The game's tags have no negative zero, and adding zero gets rid of it.
        nbt.putDoubles("Pos", position.x() + 0, position.y() + 0, position.z() + 0)
                .putDoubles("Motion", velocity.x() + 0, velocity.y() + 0, velocity.z() + 0)
                .putFloats("Rotation", yaw + 0, pitch + 0)
                .putDouble("fall_distance", fallDistance);
    }

    private List<Aabb> obstacles(Aabb area, Direction pistonDirection) {
        List<Aabb> obstacles = new ArrayList<>(entityObstacles(area));
        Collisions.forEachBlockBox(level, area, pistonDirection, (_, obstacle) -> obstacles.add(obstacle));
        return obstacles;
    }

    private BlockPos underfoot() {
        return supportingBlock.below(level, position, 0.2f);
    }

    /** Its vertical speed after a vertical collision: 0, unless it landed on a slime block. */
    private double bounceSpeed(double travelled) {
        double pull = hasGravity() ? gravity() : 0;
        if (!onGround || -velocity.y() <= pull || !level.getBlock(underfoot()).is(Blocks.SLIME)) {
            return 0;
        }
        double part = travelled / velocity.y();
        return (part * pull - velocity.y())
                * (1 + part * (airDrag() - 1))
                * (this instanceof ArmorStand ? 1 : SLIME_BOUNCE);
    }
}

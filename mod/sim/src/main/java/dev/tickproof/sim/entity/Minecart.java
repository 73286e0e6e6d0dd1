package dev.tickproof.sim.entity;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;

/** The game's {@code Minecart} and {@code AbstractMinecart}, with the classic physics. */
public class Minecart extends Entity {
    static final float WATER_DRAG = 0.95f;

    private static final float MAX_DAMAGE = 40;
    private static final double PUSH_REACH = 0.2f;
    private static final double MIN_TURNING_TRAVEL_SQUARED = 0.001;

    private float damage;
    private boolean flipped;
    private boolean firstTick;
    private CompoundTag display = new CompoundTag();

    Minecart(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public final boolean blocksBuilding() {
        return true;
    }

    @Override
    void tick() {
        if (leavesThroughVoid()) {
            return;
        }
        damage = Math.max(0, damage - 1);
        Vec3 from = position();
        applyGravity();
        BlockPos railCell = OldMinecartBehavior.cellFor(level, cell());
        BlockState rail = level.getBlock(railCell);
        if (BaseRailBlock.is(rail)) {
            new OldMinecartBehavior(this, railCell, rail).run();
        } else {
            comeOffTrack();
        }
        if (rail.is(Blocks.ACTIVATOR_RAIL)) {
            activate(rail.get(POWERED));
        }
        applyEffectsFromBlocks(position());
        turn(from.subtract(position()));
        for (Minecart other : level.entityManager().within(box().grow(PUSH_REACH, 0, PUSH_REACH), Minecart.class)) {
            if (!travelsWith(other)) {
                MinecartCollision.meet(other, this);
            }
        }
        updateFluidInteraction();
        if (isInLava()) {
            burnInLava();
        }
        firstTick = false;
    }

    @Override
    final double gravity() {
        return isInWater() ? 0.005 : super.gravity();
    }

    /** Damage wears off. Too much at once breaks the cart, which drops as an item. */
    @Override
    final void takeDamage(DamageType type, float amount) {
        damage += amount * 10;
        if (damage > MAX_DAMAGE) {
            kill();
            if (level.gameRules().isOn("entity_drops")) {
                Drops.pop(level, position(), new ItemStack(GameData.get().item(type()), 1, nameComponent()));
            }
        }
    }

    /** The most that it travels along one axis in a tick. */
    double maxSpeed() {
        return isInWater() ? 0.2 : 0.4;
    }

    /** Its velocity after one tick's drag on rails. */
    Vec3 applyNaturalSlowdown(Vec3 velocity) {
        double drag = isRidden() ? 0.997 : 0.96;
        return velocity.multiply(drag, 0, drag).scale(isInWater() ? WATER_DRAG : 1);
    }

    /** Called in each tick on an activator rail. */
    void activate(boolean powered) {
        if (powered && getClass() == Minecart.class) {
            ejectRiders();
        }
    }

    @Override
    final void move(Vec3 intended, Direction pistonDirection) {
        super.move(intended, pistonDirection);
        applyEffectsFromBlocks(position());
    }

    @Override
    final double airDrag() {
        return 0.95f;
    }

    @Override
    final float speedFactor() {
        return BaseRailBlock.is(level.getBlock(cell())) ? 1 : super.speedFactor();
    }

    @Override
    final List<Aabb> entityObstacles(Aabb area) {
        List<Aabb> boxes = new ArrayList<>();
        for (Minecart other : level.entityManager().within(area.grow(1e-7), Minecart.class)) {
            if (!travelsWith(other)) {
                boxes.add(other.box());
            }
        }
        return boxes;
    }

    @Override
    String defaultName() {
        return "Minecart";
    }

    @Override
    void read(CompoundTag nbt) {
        display = CommonData.copy(nbt, new CompoundTag(), "DisplayState", "DisplayOffset");
        flipped = nbt.getBoolean("FlippedRotation", false);
        // Despite its name, the game sets this until the cart's first tick.
        firstTick = nbt.getBoolean("HasTicked", false);
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.merge(display).putBoolean("FlippedRotation", flipped).putBoolean("HasTicked", firstTick);
    }

    /** The vector with x and z clamped to the cart's top speed. */
    final Vec3 limited(Vec3 vector) {
        return new Vec3(
                Math.clamp(vector.x(), -maxSpeed(), maxSpeed()),
                vector.y(),
                Math.clamp(vector.z(), -maxSpeed(), maxSpeed()));
    }

    private void comeOffTrack() {
        setVelocity(limited(velocity()).scale(isOnGround() ? 0.5 : 1));
        move(velocity(), null);
        if (!isOnGround()) {
            setVelocity(velocity().scale(airDrag()));
        }
    }

    /** Turns the cart along its direction of travel. On a reversal it is marked as flipped instead of turning round. */
    private void turn(Vec3 backward) {
        float heading = yaw();
        if (GameMath.horizontalLengthSquared(backward) > MIN_TURNING_TRAVEL_SQUARED) {
            heading = (float) (StrictMath.atan2(backward.z(), backward.x()) * 180 / Math.PI) + (flipped ? 180 : 0);
        }
        float change = GameMath.wrapDegrees(heading - yaw());
        if (change < -170 || change >= 170) {
            heading += 180;
            flipped = !flipped;
        }
        setRotation(heading, 0);
    }
}

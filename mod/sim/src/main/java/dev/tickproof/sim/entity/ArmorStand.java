package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** An armor stand. A marker has no size and interacts with nothing. One without gravity never moves by itself. */
public final class ArmorStand extends Entity {
    private static final double STILL = 0.003;
    private static final double NUDGE_RANGE_SQUARED = 0.2;

    private boolean marker;
    private CompoundTag appearance = new CompoundTag();

    ArmorStand(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public boolean isPickable() {
        return !marker;
    }

    @Override
    public boolean isPushedByPistons() {
        return !marker;
    }

    @Override
    public boolean pressesPlates() {
        return !marker;
    }

    @Override
    void tick() {
        if (position().y() < Level.MIN_Y - VOID_DEPTH) {
            kill();
            return;
        }
        Vec3 speed = velocity();
        setVelocity(new Vec3(zeroIfTiny(speed.x()), zeroIfTiny(speed.y()), zeroIfTiny(speed.z())));
        if (!noPhysics()) {
            Vec3 from = position();
            float friction = (isOnGround() ? ground().friction() : 1) * 0.91f;
            move(velocity(), null);
            applyGravity();
            setVelocity(velocity().multiply(friction, airDrag(), friction));
            applyEffectsFromBlocks(from);
        }
        for (Minecart cart : level.entityManager().within(box(), Minecart.class)) {
            if (cart.getClass() == Minecart.class
                    && cart.position().subtract(position()).lengthSquared() <= NUDGE_RANGE_SQUARED) {
                MinecartCollision.nudge(cart, this);
            }
        }
    }

    @Override
    boolean noPhysics() {
        return marker || !hasGravity();
    }

    @Override
    double gravity() {
        return 0.08;
    }

    @Override
    Aabb boxAt(Vec3 feet) {
        float scale = marker ? 0 : appearance.getBoolean("Small", false) ? 0.5f : 1;
        return Aabb.standing(feet, kind().width() * scale, kind().height() * scale);
    }

    @Override
    String defaultName() {
        return "Armor Stand";
    }

    @Override
    void read(CompoundTag nbt) {
        marker = nbt.getBoolean("Marker", false);
        appearance = new CompoundTag();
        for (String flag : List.of("Invisible", "Small", "ShowArms", "NoBasePlate")) {
            appearance.putBoolean(flag, nbt.getBoolean(flag, false));
        }
        appearance
                .putInt("DisabledSlots", nbt.getInt("DisabledSlots", 0))
                .put("Pose", nbt.getCompound("Pose").copy());
        CommonData.copy(nbt, appearance, "Health", "attributes", "equipment");
    }

    @Override
    void write(CompoundTag nbt) {
        CompoundTag speed =
                new CompoundTag().putString("id", "minecraft:movement_speed").putDouble("base", 0.7);
        nbt.putFloat("Health", 20)
                .putShort("HurtTime", 0)
                .putShort("DeathTime", 0)
                .putFloat("AbsorptionAmount", 0)
                .putInt("current_impulse_context_reset_grace_time", 0)
                .put("attributes", ListTag.of(speed))
                .putBoolean("FallFlying", false)
                .put("Brain", new CompoundTag().put("memories", new CompoundTag()))
                .merge(appearance);
        if (marker) {
            nbt.putBoolean("Marker", true);
        }
    }

    private static double zeroIfTiny(double speed) {
        return Math.abs(speed) < STILL ? 0 : speed;
    }
}

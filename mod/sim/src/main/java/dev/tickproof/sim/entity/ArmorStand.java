package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An armor stand. A marker has no size and interacts with nothing. One without gravity never moves by itself. */
public final class ArmorStand extends Entity {
    private static final Set<String> ARMOR_SLOTS = Set.of("head", "chest", "legs", "feet");
    private static final float MAX_HEALTH = 20;
    private static final double WADING_DEPTH = 0.4;
    private static final double STILL = 0.003;
    private static final double NUDGE_RANGE_SQUARED = 0.2;

    private float health = MAX_HEALTH;
    private boolean marker;
    private CompoundTag appearance = new CompoundTag();

    ArmorStand(Level level, EntityType kind) {
        super(level, kind);
    }

    /** Puts on an item that a dispenser offers, if it is worn in a slot that is free. */
    public boolean equip(ItemStack stack) {
        String slot = stack.item().equipmentSlot();
        CompoundTag equipment = appearance.getCompound("equipment");
        boolean hasSlot =
                ARMOR_SLOTS.contains(slot) || (slot.equals("offhand") && appearance.getBoolean("ShowArms", false));
        if (!hasSlot || equipment.contains(slot)) {
            return false;
        }
        appearance.put("equipment", equipment.put(slot, stack.writeTo(new CompoundTag())));
        return true;
    }

    @Override
    public boolean blocksBuilding() {
        return !marker;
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
        baseTick();
        if (position().y() < Level.MIN_Y - VOID_DEPTH) {
            kill();
        }
        if (isRemoved()) {
            return;
        }
        Vec3 speed = velocity();
        setVelocity(new Vec3(zeroIfTiny(speed.x()), zeroIfTiny(speed.y()), zeroIfTiny(speed.z())));
        if (!noPhysics()) {
            Vec3 from = position();
            if (isInWater() || isInLava()) {
                travelInFluid();
            } else {
                travelInAir();
            }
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

    /** It notices water in the move that takes it there. Lava pushes it only once a tick. */
    @Override
    void checkFallDamage() {
        if (!isInWater()) {
            fluids.updateWater(level, this);
        }
    }

    /** Only fire harms it. Lava does so by setting it alight, once it is out again. */
    @Override
    void takeDamage(DamageType type, float amount) {
        if (marker || appearance.getBoolean("Invisible", false)) {
            return;
        }
        if (type == DamageType.IN_FIRE && !isOnFire()) {
            ignite(5);
        } else if (type == DamageType.IN_FIRE || type == DamageType.ON_FIRE) {
            health -= type == DamageType.ON_FIRE ? 4 : 0.15f;
            if (health <= 0.5f) {
                CompoundTag equipment = appearance.getCompound("equipment");
                equipment
                        .keys()
                        .forEach(slot -> Drops.pop(
                                level, cell().centre().add(0, 1, 0), ItemStack.fromNbt(equipment.getCompound(slot))));
                kill();
            }
        }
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
        health = nbt.getFloat("Health", MAX_HEALTH);
        CommonData.copy(nbt, appearance, "attributes", "active_effects", "equipment");
    }

    @Override
    void write(CompoundTag nbt) {
        CompoundTag speed =
                new CompoundTag().putString("id", "minecraft:movement_speed").putDouble("base", 0.7);
        nbt.putFloat("Health", health)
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

    private void travelInAir() {
        float friction = (isOnGround() ? ground().friction() : 1) * 0.91f;
        move(velocity(), null);
        applyGravity();
        setVelocity(velocity().multiply(friction, airDrag(), friction));
    }

    /** It sinks slowly, and hops up where a current carries it against a low bank. */
    private void travelInFluid() {
        double startY = position().y();
        boolean inWater = isInWater();
        move(velocity(), null);
        double drag = inWater ? 0.8f : 0.5;
        if (inWater || fluids.lavaHeight() <= WADING_DEPTH) {
            setVelocity(velocity().multiply(drag, 0.8f, drag).add(0, -gravity() / 16, 0));
        } else {
            setVelocity(velocity().scale(drag));
        }
        if (!inWater) {
            setVelocity(velocity().add(0, -gravity() / 4, 0));
        }
        if (hitWall() && isFree(box().move(velocity().add(0, 0.6f - position().y() + startY, 0)))) {
            setVelocity(Axis.Y.set(velocity(), 0.3f));
        }
    }

    private boolean isFree(Aabb area) {
        List<BlockPos> cells = new ArrayList<>();
        area.grow(-1e-7).cells().forEach(cells::add);
        return !Collisions.overlapsBlocks(level, area)
                && cells.stream().allMatch(pos -> level.getFluid(pos).isEmpty());
    }

    private static double zeroIfTiny(double speed) {
        return Math.abs(speed) < STILL ? 0 : speed;
    }
}

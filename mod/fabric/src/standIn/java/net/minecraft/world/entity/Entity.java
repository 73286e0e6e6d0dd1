package net.minecraft.world.entity;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.entity.EntityAccess;
import net.minecraft.world.level.portal.TeleportTransition;
import net.minecraft.world.level.storage.TagValueOutput;
import net.minecraft.world.level.storage.ValueOutput;
import net.minecraft.world.phys.AABB;
import net.minecraft.world.phys.Vec3;

public class Entity implements EntityAccess {
    private static int nextId;

    public UUID uuid = UUID.randomUUID();
    public Runnable onTick = () -> {};

    private final int id = ++nextId;
    private final Level level;
    private final EntityType<?> type;
    private final List<Entity> passengers = new ArrayList<>();
    private Entity vehicle;
    private Vec3 position = new Vec3(0, 0, 0);
    private Vec3 velocity = new Vec3(0, 0, 0);
    private float yaw;
    private float pitch;
    private boolean removed;

    public enum RemovalReason {
        KILLED,
        DISCARDED
    }

    public Entity(Level level, String type) {
        this.level = level;
        this.type = new EntityType<>(type);
    }

    public int getId() {
        return id;
    }

    public UUID getUUID() {
        return uuid;
    }

    public String getScoreboardName() {
        return uuid.toString();
    }

    public EntityType<?> getType() {
        return type;
    }

    public Level level() {
        return level;
    }

    public Vec3 position() {
        return position;
    }

    public Vec3 getEyePosition(float partialTick) {
        return new Vec3(position.x, position.y + 1.5, position.z);
    }

    public float getYRot() {
        return yaw;
    }

    public float getXRot() {
        return pitch;
    }

    public Vec3 getDeltaMovement() {
        return velocity;
    }

    public void setDeltaMovement(double x, double y, double z) {
        velocity = new Vec3(x, y, z);
    }

    public AABB getBoundingBox() {
        return new AABB(position.cell());
    }

    public boolean isPickable() {
        return !(this instanceof ItemEntity);
    }

    public Entity getVehicle() {
        return vehicle;
    }

    public List<Entity> getPassengers() {
        return passengers;
    }

    public void startRiding(Entity mount) {
        vehicle = mount;
        mount.passengers.add(this);
    }

    public void snapTo(double x, double y, double z, float newYaw, float newPitch) {
        position = new Vec3(x, y, z);
        yaw = newYaw;
        pitch = newPitch;
    }

    public Entity teleport(TeleportTransition transition) {
        position = transition.position();
        return this;
    }

    public void teleportTo(double x, double y, double z) {
        position = new Vec3(x, y, z);
    }

    public boolean isRemoved() {
        return removed;
    }

    public final void setRemoved(RemovalReason reason) {
        removed = true;
    }

    public void saveWithoutId(ValueOutput output) {
        ((TagValueOutput) output).buildResult().value().putUuid("UUID", uuid);
    }
}

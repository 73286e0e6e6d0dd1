package dev.tickproof.sim.entity;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.data.Storable;
import dev.tickproof.sim.item.InventoryContainer;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** What all entities share: identity, riders, the tick, removal and saving. {@link EntityPhysics} has their physics. */
public abstract class Entity extends EntityPhysics implements GameEntity {
    static final int VOID_DEPTH = 64;
    private static final int SECOND = 20;

    private final int id;
    private final List<Entity> riders = new ArrayList<>();
    private UUID uuid;
    private CommonData common = new CommonData(new CompoundTag());
    private Entity vehicle;
    private boolean removed;
    private int ticksLived;

    Entity(Level level, EntityType kind) {
        super(level, kind);
        id = level.entityIds().nextId();
    }

    @Override
    public final int id() {
        return id;
    }

    /** Generated on first use, so that an entity loaded with its own UUID does not consume a random one. */
    @Override
    public final UUID uuid() {
        if (uuid == null) {
            uuid = level.entityIds().nextUuid();
        }
        return uuid;
    }

    @Override
    public final String type() {
        return kind().id();
    }

    @Override
    public final World world() {
        return level;
    }

    @Override
    public final Optional<GameEntity> vehicle() {
        return Optional.ofNullable(vehicle);
    }

    @Override
    public final byte[] nbt() {
        return Nbt.write(save());
    }

    @Override
    public final long inventoryStamp() {
        return this instanceof InventoryContainer container
                ? container.inventory().stamp()
                : 0;
    }

    /** Its name in commands' replies. */
    public final String displayName() {
        return common.customName().orElseGet(this::defaultName);
    }

    public final Set<String> tags() {
        return Collections.unmodifiableSet(common.tags());
    }

    /** False if it has the tag already, or too many. */
    public final boolean addTag(String tag) {
        return common.addTag(tag);
    }

    public final boolean removeTag(String tag) {
        return common.tags().remove(tag);
    }

    public final boolean isRemoved() {
        return removed;
    }

    /** Whether a line of sight stops at it. */
    public boolean isPickable() {
        return true;
    }

    /** Whether a block cannot be placed where it is. */
    public boolean blocksBuilding() {
        return false;
    }

    public boolean isPushedByPistons() {
        return true;
    }

    public boolean pressesPlates() {
        return true;
    }

    /** Harms it, unless it is immune. */
    public final void hurt(DamageType type, float amount) {
        if (!removed && !common.isInvulnerable() && !(type.isFire() && isFireImmune())) {
            takeDamage(type, amount);
        }
    }

    /** Sets it on fire, unless it is immune or would burn for longer as it is. */
    public final void ignite(int seconds) {
        if (!isFireImmune()) {
            common.setFire(Math.max(common.fire(), seconds * SECOND));
        }
    }

    public final void extinguish() {
        common.setFire(Math.min(0, common.fire()));
    }

    public final void burnInLava() {
        ignite(15);
        hurt(DamageType.LAVA, 4);
    }

    public final void kill() {
        remove("KILLED", true);
    }

    public final void discard() {
        remove("DISCARDED", true);
    }

    /** Discards it without spilling what it holds. */
    public final void discardWithoutDrops() {
        remove("DISCARDED", false);
    }

    /** Does what {@code tp} does: it leaves its vehicle, takes its riders along and counts as standing. */
    public final void teleport(Vec3 destination, float yaw, float pitch) {
        level.hooks().entityTeleporting(this, destination);
        dismount();
        setPosition(destination);
        setRotation(GameMath.wrapDegrees(yaw), GameMath.wrapDegrees(pitch));
        setVelocity(Axis.Y.set(velocity(), 0));
        setOnGround(true);
        seatRiders();
        level.blockEntities().markChanged();
    }

    /** Runs its tick, and then its riders'. */
    public final void tickWithRiders() {
        Vec3 before = position();
        level.hooks().enterEntityTick(this);
        try {
            ticksLived++;
            if (vehicle != null) {
                setVelocity(Vec3.ZERO);
            }
            tick();
            if (vehicle != null) {
                setPosition(vehicle.seat());
            }
            for (Entity rider : List.copyOf(riders)) {
                rider.tickWithRiders();
            }
        } finally {
            level.hooks().leave();
        }
        if (!position().equals(before)) {
            level.vibrations().at(cell());
            level.blockEntities().markChanged();
        }
    }

    /** Its data as {@code data get entity} shows it. The keys are added in the game's order, which affects printing. */
    public final CompoundTag save() {
        CompoundTag nbt = ownData();
        if (this instanceof InventoryContainer container) {
            container.inventory().write(nbt);
        }
        return withRiders(nbt);
    }

    public final CompoundTag saveWithId() {
        return save().putString("id", type());
    }

    /** Replaces its data, but not its UUID or riders. If it refuses, nothing has changed. */
    public final void load(CompoundTag nbt) {
        restore(Storable.require(nbt));
    }

    final void restore(CompoundTag nbt) {
        requireFinite(nbt);
        read(nbt);
        common = new CommonData(nbt);
        readMotion(nbt);
        level.blockEntities().markChanged();
    }

    abstract void tick();

    abstract String defaultName();

    /** Reads the fields of its own type. It must refuse bad data before it changes anything. */
    abstract void read(CompoundTag nbt);

    abstract void write(CompoundTag nbt);

    /** Drops its contents when it is removed. */
    void spill() {}

    void takeDamage(DamageType type, float amount) {}

    boolean isFireImmune() {
        return false;
    }

    public final boolean isOnFire() {
        return common.fire() > 0;
    }

    /** The start of most entities' ticks: currents push it, and fire harms it once a second. */
    final void baseTick() {
        updateFluidInteraction();
        if (isOnFire()) {
            if (common.fire() % SECOND == 0 && !isInLava()) {
                hurt(DamageType.ON_FIRE, 1);
            }
            common.setFire(isFireImmune() ? 0 : common.fire() - 1);
        }
    }

    /** The components that give its custom name, if it has one, to the item that it drops. */
    final CompoundTag nameComponent() {
        return common.nameComponent();
    }

    final int ticksLived() {
        return ticksLived;
    }

    @Override
    final boolean hasGravity() {
        return !common.isNoGravity();
    }

    /** Discards it if it has fallen out of the world, and tells whether it did. */
    final boolean leavesThroughVoid() {
        if (position().y() < Level.MIN_Y - VOID_DEPTH) {
            discard();
        }
        return removed;
    }

    final void adopt(UUID given) {
        uuid = given;
        level.entityIds().reserve(given);
    }

    final void mount(Entity carrier) {
        vehicle = carrier;
        carrier.riders.add(this);
    }

    final boolean isRidden() {
        return !riders.isEmpty();
    }

    final boolean carries(Entity other) {
        return other.vehicle == this;
    }

    /** Whether the two are one entity, or are parts of one stack of vehicles and riders. */
    final boolean travelsWith(Entity other) {
        return root() == other.root();
    }

    final void ejectRiders() {
        List.copyOf(riders).forEach(Entity::dismount);
    }

    @Override
    final Entity self() {
        return this;
    }

    /** Its data without its items and riders. */
    private CompoundTag ownData() {
        CompoundTag nbt = new CompoundTag();
        writeMotion(nbt);
        common.writeRequired(nbt, isOnGround());
        nbt.putUuid("UUID", uuid());
        common.writeOptional(nbt);
        write(nbt);
        return nbt;
    }

    private CompoundTag withRiders(CompoundTag nbt) {
        return riders.isEmpty()
                ? nbt
                : nbt.put(
                        "Passengers",
                        ListTag.of(riders.stream().map(Entity::saveWithId).toList()));
    }

    private Entity root() {
        return vehicle == null ? this : vehicle.root();
    }

    private Vec3 seat() {
        return position().add(0, kind().seatHeight(), 0);
    }

    private void seatRiders() {
        for (Entity rider : riders) {
            rider.setPosition(seat());
            rider.seatRiders();
        }
    }

    private void dismount() {
        if (vehicle != null) {
            vehicle.riders.remove(this);
            vehicle = null;
        }
    }

    private void remove(String reason, boolean spills) {
        if (removed) {
            return;
        }
        level.hooks().entityRemoving(this, reason);
        if (spills) {
            spill();
        }
        removed = true;
        dismount();
        ejectRiders();
        level.entityManager().remove(this);
    }
}

package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A dropped stack. It slides, floats, merges with equal items nearby, and despawns after five minutes. */
public final class ItemEntity extends Entity {
    public static final int PICKUP_DELAY = 10;

    private static final double FLOATING_DEPTH = 0.1f;
    private static final int LIFETIME = 6000;
    private static final int INFINITE_LIFETIME = Short.MIN_VALUE;
    private static final int NEVER_PICKED_UP = Short.MAX_VALUE;
    private static final List<Direction> EXIT_ORDER =
            List.of(Direction.NORTH, Direction.SOUTH, Direction.WEST, Direction.EAST, Direction.UP);

    private ItemStack stack = ItemStack.EMPTY;
    private int age;
    private int pickupDelay;
    private short health = 5;
    private CompoundTag owners = new CompoundTag();
    private boolean insideBlock;

    ItemEntity(Level level, EntityType kind) {
        super(level, kind);
    }

    /** Adds a new item to the world. */
    public static void spawn(Level level, Vec3 position, Vec3 velocity, ItemStack stack, int pickupDelay) {
        ItemEntity item = new ItemEntity(level, GameData.get().entity("item"));
        item.stack = stack;
        item.pickupDelay = pickupDelay;
        item.setPosition(position);
        item.setVelocity(velocity);
        item.setRotation(level.random().nextFloat(360), 0);
        level.entityManager().add(item, false);
    }

    public ItemStack stack() {
        return stack;
    }

    /** Sets the size of its stack. A count of 0 discards the entity. */
    public void setCount(int count) {
        if (count == 0) {
            discard();
        }
        stack = stack.withCount(count);
        level.blockEntities().markChanged();
    }

    @Override
    public boolean isPickable() {
        return false;
    }

    @Override
    void tick() {
        if (stack.isEmpty()) {
            discard();
        }
        baseTick();
        if (leavesThroughVoid()) {
            return;
        }
        if (pickupDelay > 0 && pickupDelay != NEVER_PICKED_UP) {
            pickupDelay--;
        }
        BlockPos from = cell();
        travel();
        if (ticksLived() % (from.equals(cell()) ? 40 : 2) == 0 && canMerge()) {
            mergeWithNeighbours();
        }
        // The game lets currents push an item twice in each tick.
        updateFluidInteraction();
        if (age != INFINITE_LIFETIME && ++age >= LIFETIME) {
            discard();
        }
    }

    @Override
    boolean isFireImmune() {
        return stack.item().fireResistant();
    }

    /** A shulker box that is destroyed spills its contents. */
    @Override
    void takeDamage(DamageType type, float amount) {
        health = (short) (health - amount);
        if (health <= 0) {
            for (CompoundTag entry :
                    stack.components().getList("minecraft:container").compounds()) {
                Drops.pop(level, position(), ItemStack.fromNbt(entry.getCompound("item")), 0);
            }
            discard();
        }
    }

    @Override
    boolean noPhysics() {
        return insideBlock;
    }

    @Override
    float groundOffset() {
        return 0.999999f;
    }

    @Override
    String defaultName() {
        return Names.of(stack.item().id());
    }

    @Override
    void read(CompoundTag nbt) {
        stack = nbt.contains("Item") ? ItemStack.fromNbt(nbt.getCompound("Item")) : ItemStack.EMPTY;
        health = nbt.getShort("Health", (short) 5);
        age = nbt.getShort("Age", (short) 0);
        pickupDelay = nbt.getShort("PickupDelay", (short) 0);
        owners = CommonData.copy(nbt, new CompoundTag(), "Owner", "Thrower");
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.putShort("Health", health)
                .putShort("Age", age)
                .putShort("PickupDelay", pickupDelay)
                .merge(owners);
        if (!stack.isEmpty()) {
            nbt.put("Item", stack.writeTo(new CompoundTag()));
        }
    }

    private void travel() {
        Vec3 from = position();
        if (fluids.waterHeight() > FLOATING_DEPTH) {
            floatUp(0.99f);
        } else if (fluids.lavaHeight() > FLOATING_DEPTH) {
            floatUp(0.95f);
        } else {
            applyGravity();
        }
        insideBlock = Collisions.overlapsBlocks(level, box().grow(-1e-7));
        if (insideBlock) {
            moveTowardsClosestSpace();
        }
        boolean resting = isOnGround() && GameMath.horizontalLengthSquared(velocity()) <= 1e-5f;
        if (resting && (ticksLived() + id()) % 4 != 0) {
            applyEffectsFromBlocks(from);
            return;
        }
        move(velocity(), null);
        applyEffectsFromBlocks(from);
        double friction = isOnGround() ? ground().friction() * 0.98f : airDrag();
        setVelocity(velocity().multiply(friction, airDrag(), friction));
        if (isOnGround() && velocity().y() < 0) {
            setVelocity(velocity().multiply(1, -0.5, 1));
        }
    }

    private void floatUp(double drag) {
        setVelocity(velocity().multiply(drag, 1, drag).add(0, velocity().y() < 0.06f ? 5e-4f : 0, 0));
    }

    private void moveTowardsClosestSpace() {
        Vec3 centre = position().add(0, kind().height() / 2, 0);
        Aabb cell = Aabb.UNIT.at(centre.cell());
        Direction way = EXIT_ORDER.stream()
                .filter(side ->
                        !level.getBlock(side.of(centre.cell())).collision().isCube())
                .min(Comparator.comparingDouble(
                        side -> Math.abs(cell.face(side) - side.axis().of(centre))))
                .orElse(Direction.UP);
        setVelocity(way.axis()
                .set(velocity().scale(0.75), way.sign() * level.random().nextFloat(0.1f, 0.3f)));
    }

    private boolean canMerge() {
        return !isRemoved()
                && pickupDelay != NEVER_PICKED_UP
                && age != INFINITE_LIFETIME
                && age < LIFETIME
                && !stack.isFull();
    }

    private void mergeWithNeighbours() {
        for (ItemEntity other : level.entityManager().within(box().grow(0.5, 0, 0.5), ItemEntity.class)) {
            if (other != this && !isRemoved() && other.canMerge() && fitsWith(other)) {
                if (other.stack.count() < stack.count()) {
                    merge(other);
                } else {
                    other.merge(this);
                }
            }
        }
    }

    private boolean fitsWith(ItemEntity other) {
        return stack.stacksWith(other.stack)
                && stack.count() + other.stack.count() <= stack.limit()
                && Objects.equals(owners.get("Owner"), other.owners.get("Owner"));
    }

    private void merge(ItemEntity other) {
        setCount(stack.count() + other.stack.count());
        pickupDelay = Math.max(pickupDelay, other.pickupDelay);
        age = Math.min(age, other.age);
        other.setCount(0);
    }
}

package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** A frame, plain or glowing. A comparator behind its wall reads how its item is turned. */
public final class ItemFrame extends HangingEntity {
    private static final double THICKNESS = 0.0625;
    private static final double HALF_SIDE = 0.375;
    private static final int ROTATIONS = 8;

    private ItemStack item = ItemStack.EMPTY;
    private int rotation;

    ItemFrame(Level level, EntityType kind) {
        super(level, kind);
    }

    /** What a comparator reads of the frame that faces this way in a cell, or -1 unless there is exactly one. */
    public static int analogOutput(Level level, BlockPos pos, Direction facing) {
        if (level.entityManager().isEmpty()) {
            return -1;
        }
        List<ItemFrame> frames = level.entityManager().within(Aabb.UNIT.at(pos), ItemFrame.class).stream()
                .filter(frame -> frame.facing() == facing)
                .toList();
        return frames.size() == 1 ? frames.getFirst().signal() : -1;
    }

    /** It hangs flat against the wall of whichever cell it is put in. */
    @Override
    Vec3 anchored(Vec3 to) {
        return to.cell().centre().add(facing().times(THICKNESS / 2 - 0.5));
    }

    @Override
    Aabb boxAt(Vec3 middle) {
        Vec3 half = new Vec3(HALF_SIDE, HALF_SIDE, HALF_SIDE);
        // The constructor asks for a box before there is a facing.
        half = facing() == null ? half : facing().axis().set(half, THICKNESS / 2);
        return new Aabb(-half.x(), -half.y(), -half.z(), half.x(), half.y(), half.z()).move(middle);
    }

    @Override
    Direction readFacing(CompoundTag nbt) {
        return Direction.ALL.get(Math.floorMod(nbt.getInt("Facing", 0), Direction.ALL.size()));
    }

    @Override
    void read(CompoundTag nbt) {
        item = ItemStack.fromField(nbt, "Item");
        rotation = Math.floorMod(nbt.getInt("ItemRotation", 0), ROTATIONS);
        super.read(nbt);
    }

    @Override
    void write(CompoundTag nbt) {
        super.write(nbt);
        nbt.put("block_pos", new Tag.IntArrayTag(new int[] {cell().x(), cell().y(), cell().z()}))
                .putByte("Facing", facing().ordinal())
                .putByte("ItemRotation", rotation);
    }

    @Override
    boolean survives() {
        return super.survives()
                && level.getBlock(cell()).collision().boxes().stream()
                        .noneMatch(part -> part.at(cell()).intersects(box()));
    }

    @Override
    void dropItems() {
        level.updates().comparators(cell(), Blocks.AIR.type());
        super.dropItems();
        if (!item.isEmpty()) {
            Drops.pop(level, position(), item);
        }
    }

    private int signal() {
        return item.isEmpty() ? 0 : rotation + 1;
    }
}

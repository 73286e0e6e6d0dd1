package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.List;

/** A painting, or the base of an item frame. A piston breaks it, and it looks for its wall every hundred ticks. */
class HangingEntity extends Decoration {
    private static final int CHECK_INTERVAL = 101;
    private static final List<Direction> PAINTING_FACINGS =
            List.of(Direction.SOUTH, Direction.WEST, Direction.NORTH, Direction.EAST);

    private Direction facing = Direction.SOUTH;
    private boolean fixed;

    HangingEntity(Level level, EntityType kind) {
        super(level, kind);
    }

    /** The way that it looks, away from its wall. */
    final Direction facing() {
        return facing;
    }

    @Override
    public final boolean isPushedByPistons() {
        return !fixed;
    }

    @Override
    final void tick() {
        if (!fixed && ticksLived() % CHECK_INTERVAL == 0 && !survives()) {
            discard();
            dropItems();
        }
    }

    @Override
    final void move(Vec3 intended, Direction pistonDirection) {
        if (!fixed && !isRemoved() && intended.lengthSquared() > 0) {
            kill();
            dropItems();
        }
    }

    @Override
    void read(CompoundTag nbt) {
        super.read(nbt);
        facing = readFacing(nbt);
        fixed = nbt.getBoolean("Fixed", false);
    }

    Direction readFacing(CompoundTag nbt) {
        return PAINTING_FACINGS.get(Math.floorMod(nbt.getInt("facing", 0), PAINTING_FACINGS.size()));
    }

    boolean survives() {
        BlockState wall = level.getBlock(cell(), facing.opposite());
        boolean diode = wall.is(Blocks.COMPARATOR) || wall.type().name().equals("repeater");
        return wall.isSolid() || (diode && facing.isHorizontal());
    }

    void dropItems() {
        Drops.pop(level, position(), ItemStack.of(type()));
    }
}

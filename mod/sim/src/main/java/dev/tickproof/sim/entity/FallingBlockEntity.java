package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.AnvilBlock;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BrushableBlock;
import dev.tickproof.sim.block.FallingBlock;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.fluid.ConcretePowderBlock;
import dev.tickproof.sim.item.Drops;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Optional;

/** A block on its way down. It lands as a block if there is room and support, and otherwise drops as an item. */
public final class FallingBlockEntity extends Entity {
    private static final int MAX_TIME = 600;
    private static final int MAX_TIME_OUTSIDE = 100;

    private BlockState block;
    private int time;
    private double startY = Double.NEGATIVE_INFINITY;
    private boolean dropsItem = true;
    private boolean cancelDrop;

    FallingBlockEntity(Level level, EntityType kind) {
        super(level, kind);
    }

    /** The entity that a block turns into. It is not in the world yet. */
    public static Entity from(Level level, BlockPos pos, BlockState state) {
        FallingBlockEntity falling =
                new FallingBlockEntity(level, GameData.get().entity("falling_block"));
        falling.block = state.waterlogged(false);
        falling.startY = pos.y();
        falling.cancelDrop = Behaviours.of(state) instanceof BrushableBlock;
        falling.setPosition(pos.centre().add(0, -0.5, 0));
        return falling;
    }

    @Override
    public boolean blocksBuilding() {
        return true;
    }

    @Override
    void tick() {
        time++;
        Vec3 from = position();
        applyGravity();
        move(velocity(), null);
        applyEffectsFromBlocks(from);
        BlockPos water = ConcretePowderBlock.is(block) ? waterMet(from) : null;
        if (isOnGround() || water != null) {
            setVelocity(velocity().multiply(0.7, -0.5, 0.7));
            land(water == null ? cell() : water, water != null);
        } else if (time > MAX_TIME
                || (time > MAX_TIME_OUTSIDE && (cell().y() <= Level.MIN_Y || cell().y() > Level.MAX_Y))) {
            dropAsItem();
        }
        setVelocity(velocity().scale(airDrag()));
    }

    @Override
    String defaultName() {
        return "Falling " + Names.of(block.type().id());
    }

    @Override
    void read(CompoundTag nbt) {
        BlockState state = nbt.contains("BlockState")
                ? BlockState.fromNbt(nbt.getCompound("BlockState"))
                : BlockState.parse("sand");
        block = Behaviours.requireModelled(state);
        time = nbt.getInt("Time", 0);
        dropsItem = nbt.getBoolean("DropItem", true);
        cancelDrop = nbt.getBoolean("CancelDrop", false);
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.put("BlockState", block.toNbt())
                .putInt("Time", time)
                .putBoolean("DropItem", dropsItem)
                .putBoolean("HurtEntities", false)
                .putFloat("FallHurtAmount", 0)
                .putInt("FallHurtMax", 40)
                .putBoolean("CancelDrop", cancelDrop);
    }

    /** The cell of water that it is in, or the first source that it passed in a fast fall, or null. */
    private BlockPos waterMet(Vec3 from) {
        for (int y = from.cell().y(); y > cell().y() && velocity().lengthSquared() > 1; y--) {
            BlockPos passed = new BlockPos(cell().x(), y, cell().z());
            if (level.getFluid(passed).type() == Fluid.WATER) {
                return passed;
            }
        }
        return level.getFluid(cell()).isWater() ? cell() : null;
    }

    private void land(BlockPos pos, boolean setsInWater) {
        BlockState occupant = level.getBlock(pos);
        if (occupant.is(Blocks.MOVING_PISTON)) {
            return;
        }
        if (block.type().isIn("anvil")) {
            Optional<BlockState> damaged =
                    AnvilBlock.afterFall(level, block, startY - position().y());
            cancelDrop |= damaged.isEmpty();
            block = damaged.orElse(block);
        }
        boolean fits = FallingBlock.isFree(occupant)
                && Behaviours.of(block).canLand(level, pos, block)
                && (setsInWater || !FallingBlock.isFree(level.getBlock(pos, Direction.DOWN)));
        BlockState landed = occupant.fluid().type() == Fluid.WATER ? block.waterlogged(true) : block;
        if (cancelDrop) {
            discard();
        } else if (fits && level.setBlock(pos, landed, UpdateFlags.NORMAL)) {
            discard();
            if (ConcretePowderBlock.is(block)) {
                level.setBlock(pos, ConcretePowderBlock.settled(level, pos, block, occupant), UpdateFlags.NORMAL);
            }
        } else {
            dropAsItem();
        }
    }

    private void dropAsItem() {
        discard();
        if (dropsItem
                && level.gameRules().isOn("entity_drops")
                && GameData.get().itemIds().contains(block.type().id())
                && !block.isAir()) {
            Drops.pop(
                    level,
                    position(),
                    new ItemStack(GameData.get().item(block.type().id()), 1, new CompoundTag()));
        }
    }
}

package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.world.Level;

/** A cart with TNT, a command block or a spawner. It rolls like any other, but what its load does is not modelled. */
final class LoadedMinecart extends Minecart {
    private static final double CRASH_SPEED_SQUARED = 0.01;
    private static final double DEADLY_FALL_SPEED = -0.35;

    private CompoundTag kept = new CompoundTag();

    LoadedMinecart(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    void tick() {
        Vec3 before = velocity();
        super.tick();
        if (carries("spawner")) {
            level.notModelled(cell(), "a spawner would spawn mobs near a player");
        } else if (carries("tnt") && (kept.getInt("fuse", -1) >= 0 || hasCrashed(before))) {
            level.notModelled(cell(), "a TNT cart would explode");
        }
    }

    @Override
    void activate(boolean powered) {
        if (powered && !carries("spawner")) {
            level.notModelled(
                    cell(), carries("tnt") ? "a TNT cart would be primed" : "a command cart would run its command");
        }
    }

    @Override
    String defaultName() {
        return "Minecart with " + (carries("tnt") ? "TNT" : carries("spawner") ? "Monster Spawner" : "Command Block");
    }

    @Override
    void read(CompoundTag nbt) {
        super.read(nbt);
        kept = CommonData.others(nbt);
    }

    @Override
    void write(CompoundTag nbt) {
        nbt.merge(kept);
        super.write(nbt);
    }

    /** Whether it hit a wall and is still fast along it, or landed after a fall of about three blocks. */
    private boolean hasCrashed(Vec3 before) {
        boolean hitWall = (before.x() != 0 && velocity().x() == 0)
                || (before.z() != 0 && velocity().z() == 0);
        boolean offRails = !BaseRailBlock.is(level.getBlock(cell()));
        return offRails
                && ((hitWall && GameMath.horizontalLengthSquared(velocity()) >= CRASH_SPEED_SQUARED)
                        || (isOnGround() && before.y() < DEADLY_FALL_SPEED));
    }

    private boolean carries(String load) {
        return type().contains(load);
    }
}

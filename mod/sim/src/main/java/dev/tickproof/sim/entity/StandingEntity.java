package dev.tickproof.sim.entity;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A boat or another entity whose movement is not modelled. It stands still, and reports when that would matter. */
class StandingEntity extends Decoration {
    private static final double TOUCH = 0.01;

    private boolean stuck;

    StandingEntity(Level level, EntityType kind) {
        super(level, kind);
    }

    @Override
    public final boolean isPickable() {
        return true;
    }

    @Override
    public final boolean isPushedByPistons() {
        return true;
    }

    @Override
    public final boolean pressesPlates() {
        return true;
    }

    @Override
    final void tick() {
        if (!stuck && (GameMath.horizontalLengthSquared(velocity()) > 1e-6 || (hasGravity() && !rests()))) {
            report("would move");
        }
        if (level.entityManager().within(box().grow(TOUCH)).stream()
                .anyMatch(other -> !(other instanceof Decoration) && !travelsWith(other))) {
            report("would meet another entity");
        }
        applyEffectsFromBlocks(position());
    }

    @Override
    final void move(Vec3 intended, Direction pistonDirection) {
        report("would be pushed");
    }

    @Override
    void read(CompoundTag nbt) {
        super.read(nbt);
        // An arrow in a block.
        stuck = nbt.getBoolean("inGround", false);
    }

    /** Whether a block is right under it, and no fluid around it. */
    private boolean rests() {
        Aabb under = box().slab(Direction.DOWN, TOUCH);
        List<Aabb> floor = new ArrayList<>();
        // A fence or a wall reaches up from the cell below.
        under.grow(0, 0.5, 0)
                .cells()
                .forEach(cell -> level.getBlock(cell).collision().boxes().forEach(part -> floor.add(part.at(cell))));
        return floor.stream().anyMatch(under::intersects)
                && level.getBlock(cell()).fluid().isEmpty();
    }

    private void report(String what) {
        level.notModelled(cell(), "the " + defaultName().toLowerCase(Locale.ROOT) + " " + what);
    }
}

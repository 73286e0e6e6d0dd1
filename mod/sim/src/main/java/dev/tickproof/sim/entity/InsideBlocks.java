package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.fluid.FluidSurface;
import dev.tickproof.sim.world.Level;
import java.util.HashSet;
import java.util.Set;

/** Lets the blocks and fluids along one move act on an entity: the game's {@code Entity.checkInsideBlocks}. */
final class InsideBlocks {
    private static final double INSET = 1e-5f;
    private static final double LONG_STEP = 0.99999;

    private final Entity entity;
    private final Set<BlockPos> visited = new HashSet<>();
    private int lavaCells;
    private boolean wet;

    private InsideBlocks(Entity entity) {
        this.entity = entity;
    }

    /** Follows the entity from a point to where it is, one axis at a time. Each cell acts once. */
    static void apply(Entity entity, Vec3 from) {
        InsideBlocks pass = new InsideBlocks(entity);
        Vec3 motion = entity.position().subtract(from);
        Aabb box = entity.boxAt(from).grow(-INSET);
        if (motion.lengthSquared() == 0) {
            pass.step(box, Vec3.ZERO);
        }
        for (Axis axis : Collisions.order(motion)) {
            if (axis.of(motion) != 0) {
                Vec3 step = axis.set(Vec3.ZERO, axis.of(motion));
                pass.step(box, step);
                box = box.move(step);
            }
        }
        for (int cell = 0; cell < pass.lavaCells; cell++) {
            entity.burnInLava();
        }
        if (pass.wet) {
            entity.extinguish();
        }
    }

    private void step(Aabb start, Vec3 step) {
        Aabb swept = start.sweep(step);
        Aabb reached = step.length() > LONG_STEP ? swept : start.move(step);
        start.cells().forEach(pos -> visit(pos, swept, reached));
        swept.cells().forEach(pos -> visit(pos, swept, reached));
    }

    private void visit(BlockPos pos, Aabb swept, Aabb reached) {
        Level level = entity.level;
        BlockState state = level.getBlock(pos);
        if (state.isAir() || entity.isRemoved()) {
            return;
        }
        BlockBehaviour behaviour = Behaviours.of(state);
        Shape shape = behaviour.entityInsideShape(state);
        boolean inBlock = shape.isCube() || shape.bounds().at(pos).intersects(swept);
        boolean inFluid = !state.fluid().isEmpty() && swept.minY() < pos.y() + FluidSurface.height(level, pos);
        if (!(inBlock || inFluid) || !visited.add(pos)) {
            return;
        }
        if (inBlock && reached.intersects(Aabb.UNIT.at(pos))) {
            behaviour.entityInside(level, pos, state, entity);
        } else if (inBlock) {
            behaviour.entityLeft(level, pos, state, entity);
        }
        lavaCells += inFluid && state.fluid().isLava() ? 1 : 0;
        wet |= inFluid && state.fluid().isWater();
    }
}

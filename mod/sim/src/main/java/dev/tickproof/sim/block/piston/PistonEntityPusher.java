package dev.tickproof.sim.block.piston;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Shape;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;

/**
 * Pushes entities for one step of a moving block: the game's {@code PistonMovingBlockEntity.moveCollidedEntities}.
 *
 * @param offset how far the block still is from its cell
 */
record PistonEntityPusher(Level level, BlockPos pos, PistonMovingBlockEntity.Movement movement, Vec3 offset) {
    private static final double MARGIN = 0.01;
    private static final double HONEY_REACH = 1.500001;

    void apply(Shape shape) {
        if (shape.isEmpty() || level.entityManager().isEmpty()) {
            return;
        }
        Aabb bounds = placed(shape.bounds());
        for (Entity entity : level.entityManager().within(bounds.union(swept(bounds)))) {
            if (entity.isPushedByPistons()) {
                push(entity, shape);
            }
        }
        if (movement.block().is(Blocks.HONEY) && movement.motion().isHorizontal()) {
            carry(placed(new Aabb(0, shape.bounds().maxY(), 0, 1, HONEY_REACH, 1)));
        }
    }

    private void push(Entity entity, Shape shape) {
        Direction motion = movement.motion();
        double depth = 0;
        for (Aabb box : shape.boxes()) {
            Aabb slab = swept(placed(box));
            if (slab.intersects(entity.box())) {
                depth = Math.max(depth, clearance(slab, motion, entity.box()));
            }
        }
        boolean launches = movement.block().is(Blocks.SLIME);
        if (launches || depth > 0) {
            level.hooks().entityPushed(entity);
        }
        if (launches) {
            entity.setVelocity(motion.axis().set(entity.velocity(), motion.sign()));
        }
        if (depth > 0) {
            entity.moveByPiston(motion, Math.min(depth, PistonMovingBlockEntity.STEP) + MARGIN, motion);
            if (movement.isPistonPart() && !movement.extending()) {
                pushOutOfBase(entity);
            }
        }
    }

    /** An entity that a retracting head pulls into the base is pushed back out at the front. */
    private void pushOutOfBase(Entity entity) {
        Aabb base = Aabb.UNIT.at(pos);
        if (entity.box().intersects(base)) {
            double whole = clearance(base, movement.facing(), entity.box()) + MARGIN;
            double inside = clearance(base, movement.facing(), entity.box().intersection(base)) + MARGIN;
            if (Math.abs(whole - inside) < MARGIN) {
                entity.moveByPiston(
                        movement.facing(), Math.min(whole, PistonMovingBlockEntity.STEP) + MARGIN, movement.motion());
            }
        }
    }

    /** Honey takes along what stands on it. */
    private void carry(Aabb above) {
        for (Entity entity : level.entityManager().within(above)) {
            Vec3 feet = entity.position();
            boolean over = feet.x() >= above.minX()
                    && feet.x() <= above.maxX()
                    && feet.z() >= above.minZ()
                    && feet.z() <= above.maxZ();
            if (entity.isPushedByPistons() && entity.isOnGround() && (over || entity.standsOn(pos))) {
                level.hooks().entityPushed(entity);
                entity.moveByPiston(movement.motion(), PistonMovingBlockEntity.STEP, movement.motion());
            }
        }
    }

    private Aabb placed(Aabb box) {
        return box.move(offset.add(pos.x(), pos.y(), pos.z()));
    }

    private Aabb swept(Aabb box) {
        return box.slab(movement.motion(), PistonMovingBlockEntity.STEP);
    }

    /** How far a box must go to be clear of an obstacle. */
    private static double clearance(Aabb obstacle, Direction way, Aabb box) {
        return (obstacle.face(way) - box.face(way.opposite())) * way.sign();
    }
}

package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Collides a moving box with blocks: the game's {@code BlockCollisions} and {@code Shapes.collide}. */
public final class Collisions {
    private static final double EPSILON = 1e-7;
    private static final List<Axis> X_FIRST = List.of(Axis.Y, Axis.X, Axis.Z);
    private static final List<Axis> Z_FIRST = List.of(Axis.Y, Axis.Z, Axis.X);

    private Collisions() {}

    /** Visits the blocks' collision boxes that overlap an area. Fences, heads and moving blocks reach out of their cells. */
    static void forEachBlockBox(Level level, Aabb area, Direction pistonDirection, BiConsumer<BlockPos, Aabb> visitor) {
        Box cells = area.grow(1).cells();
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int y = cells.min().y(); y <= cells.max().y(); y++) {
                for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                    BlockState state = level.grid().get(x, y, z);
                    if (!state.isAir()) {
                        BlockPos pos = new BlockPos(x, y, z);
                        for (Aabb box : Behaviours.of(state)
                                .collisionShape(level, pos, state, pistonDirection)
                                .boxes()) {
                            if (box.at(pos).intersects(area)) {
                                visitor.accept(pos, box.at(pos));
                            }
                        }
                    }
                }
            }
        }
    }

    public static boolean overlapsBlocks(Level level, Aabb area) {
        List<Aabb> boxes = new ArrayList<>();
        forEachBlockBox(level, area, null, (_, box) -> boxes.add(box));
        return !boxes.isEmpty();
    }

    /** How much of a move is possible, one axis at a time. Obstacles that the box already overlaps do not count. */
    static Vec3 clip(Aabb box, Vec3 motion, List<Aabb> obstacles) {
        if (obstacles.isEmpty()) {
            return motion;
        }
        Vec3 done = Vec3.ZERO;
        for (Axis axis : order(motion)) {
            done = axis.set(done, clip(box.move(done), axis, axis.of(motion), obstacles));
        }
        return done;
    }

    private static double clip(Aabb box, Axis axis, double distance, List<Aabb> obstacles) {
        double allowed = distance;
        for (Aabb obstacle : obstacles) {
            if (Math.abs(allowed) < EPSILON) {
                return 0;
            }
            if (overlap(box, obstacle, axis.next())
                    && overlap(box, obstacle, axis.next().next())) {
                double gap = distance > 0 ? obstacle.min(axis) - box.max(axis) : box.min(axis) - obstacle.max(axis);
                if (gap >= -EPSILON) {
                    allowed = distance > 0 ? Math.min(allowed, gap) : Math.max(allowed, 0 - gap);
                }
            }
        }
        return allowed;
    }

    private static boolean overlap(Aabb box, Aabb obstacle, Axis axis) {
        return box.min(axis) + EPSILON < obstacle.max(axis) && box.max(axis) - EPSILON >= obstacle.min(axis);
    }

    /** The order in which a move goes along the axes. */
    static List<Axis> order(Vec3 motion) {
        return Math.abs(motion.x()) < Math.abs(motion.z()) ? Z_FIRST : X_FIRST;
    }
}

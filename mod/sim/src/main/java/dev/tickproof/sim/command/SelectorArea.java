package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.entity.Entity;
import java.util.Map;
import java.util.Optional;

/** The options of the game's {@code EntitySelector} that say where. {@code axes} holds x, y, z, dx, dy and dz. */
record SelectorArea(Map<String, Double> axes, double minDistance, double maxDistance) {
    Vec3 origin(Vec3 source) {
        return new Vec3(
                axes.getOrDefault("x", source.x()),
                axes.getOrDefault("y", source.y()),
                axes.getOrDefault("z", source.z()));
    }

    /** The box that an entity must touch, if there is one. */
    Optional<Aabb> bounds(Vec3 origin) {
        if (axes.containsKey("dx") || axes.containsKey("dy") || axes.containsKey("dz")) {
            Vec3 opposite = origin.add(
                    axes.getOrDefault("dx", 0.0), axes.getOrDefault("dy", 0.0), axes.getOrDefault("dz", 0.0));
            return Optional.of(spanning(origin, opposite));
        }
        if (Double.isInfinite(maxDistance)) {
            return Optional.empty();
        }
        Vec3 reach = new Vec3(maxDistance, maxDistance, maxDistance);
        return Optional.of(spanning(origin.subtract(reach), origin.add(reach)));
    }

    boolean contains(Vec3 origin, Entity entity) {
        double squared = entity.position().subtract(origin).lengthSquared();
        return squared >= minDistance * minDistance
                && squared <= maxDistance * maxDistance
                && bounds(origin).map(entity.box()::intersects).orElse(true);
    }

    /** Both corners count as whole blocks, so the box extends one block past the higher corner. */
    private static Aabb spanning(Vec3 a, Vec3 b) {
        return new Aabb(
                Math.min(a.x(), b.x()),
                Math.min(a.y(), b.y()),
                Math.min(a.z(), b.z()),
                Math.max(a.x(), b.x()) + 1,
                Math.max(a.y(), b.y()) + 1,
                Math.max(a.z(), b.z()) + 1);
    }
}

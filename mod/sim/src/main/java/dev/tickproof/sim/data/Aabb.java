package dev.tickproof.sim.data;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Vec3;

/** The game's {@code AABB}, an axis-aligned box. Boxes that merely touch do not intersect. */
public record Aabb(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    public static final Aabb UNIT = new Aabb(0, 0, 0, 1, 1, 1);

    /** The box whose bottom has its centre at a point. */
    public static Aabb standing(Vec3 feet, float width, float height) {
        float half = width / 2;
        return new Aabb(
                feet.x() - half, feet.y(), feet.z() - half, feet.x() + half, feet.y() + height, feet.z() + half);
    }

    public double min(Axis axis) {
        return axis.of(minX, minY, minZ);
    }

    public double max(Axis axis) {
        return axis.of(maxX, maxY, maxZ);
    }

    /** The coordinate of one face. */
    public double face(Direction side) {
        return side.sign() > 0 ? max(side.axis()) : min(side.axis());
    }

    public Aabb move(double x, double y, double z) {
        return new Aabb(minX + x, minY + y, minZ + z, maxX + x, maxY + y, maxZ + z);
    }

    public Aabb move(Vec3 offset) {
        return move(offset.x(), offset.y(), offset.z());
    }

    /** This box moved from a block's own coordinates to the block at {@code pos}. */
    public Aabb at(BlockPos pos) {
        return move(pos.x(), pos.y(), pos.z());
    }

    public Aabb grow(double x, double y, double z) {
        return new Aabb(minX - x, minY - y, minZ - z, maxX + x, maxY + y, maxZ + z);
    }

    public Aabb grow(double margin) {
        return grow(margin, margin, margin);
    }

    /** The smallest box that holds this one before and after a move. */
    public Aabb sweep(Vec3 motion) {
        return union(move(motion));
    }

    /** The slab of a given thickness that lies against one face, outside the box. */
    public Aabb slab(Direction side, double thickness) {
        double near = face(side);
        double far = near + thickness * side.sign();
        Vec3 low = side.axis().set(new Vec3(minX, minY, minZ), Math.min(near, far));
        Vec3 high = side.axis().set(new Vec3(maxX, maxY, maxZ), Math.max(near, far));
        return new Aabb(low.x(), low.y(), low.z(), high.x(), high.y(), high.z());
    }

    public Aabb union(Aabb other) {
        return new Aabb(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }

    public Aabb intersection(Aabb other) {
        return new Aabb(
                Math.max(minX, other.minX),
                Math.max(minY, other.minY),
                Math.max(minZ, other.minZ),
                Math.min(maxX, other.maxX),
                Math.min(maxY, other.maxY),
                Math.min(maxZ, other.maxZ));
    }

    public boolean intersects(Aabb other) {
        return minX < other.maxX
                && maxX > other.minX
                && minY < other.maxY
                && maxY > other.minY
                && minZ < other.maxZ
                && maxZ > other.minZ;
    }

    /** How many times {@code step} a point must go to be inside, or infinity if it never is. */
    public double entry(Vec3 from, Vec3 step) {
        double enters = 0;
        double leaves = Double.POSITIVE_INFINITY;
        for (Axis axis : Axis.values()) {
            double low = (min(axis) - axis.of(from)) / axis.of(step);
            double high = (max(axis) - axis.of(from)) / axis.of(step);
            enters = Math.max(enters, Math.min(low, high));
            leaves = Math.min(leaves, Math.max(low, high));
        }
        return enters < leaves ? enters : Double.POSITIVE_INFINITY;
    }

    /** The cells that it reaches into. */
    public Box cells() {
        return new Box(new Vec3(minX, minY, minZ).cell(), new Vec3(maxX, maxY, maxZ).cell());
    }
}

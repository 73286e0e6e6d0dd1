package dev.tickproof.sim.data;

import dev.tickproof.core.game.Vec3;

/** The game's {@code Direction.Axis}. */
public enum Axis {
    X,
    Y,
    Z;

    /** Picks this axis's value of three. */
    public double of(double x, double y, double z) {
        return this == X ? x : this == Y ? y : z;
    }

    public double of(Vec3 vector) {
        return of(vector.x(), vector.y(), vector.z());
    }

    /** The vector with another value on this axis. */
    public Vec3 set(Vec3 vector, double value) {
        return new Vec3(this == X ? value : vector.x(), this == Y ? value : vector.y(), this == Z ? value : vector.z());
    }

    /** The axis after this one, and x after z. */
    public Axis next() {
        return this == X ? Y : this == Y ? Z : X;
    }
}

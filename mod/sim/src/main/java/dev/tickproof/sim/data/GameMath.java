package dev.tickproof.sim.data;

import dev.tickproof.core.game.Vec3;
import java.util.random.RandomGenerator;

/** Arithmetic of the game's {@code Mth} and {@code Vec3}, whose results differ slightly from Java's. */
public final class GameMath {
    public static final float RADIANS_PER_DEGREE = (float) (Math.PI / 180);

    private static final double STEPS_PER_RADIAN = 65536 / (2 * Math.PI);

    private GameMath() {}

    /** The sine, from a table of 65,536 steps. */
    public static float sin(float radians) {
        return sineOfStep(radians * STEPS_PER_RADIAN);
    }

    /** The cosine, from the same table. */
    public static float cos(float radians) {
        return sineOfStep(radians * STEPS_PER_RADIAN + 16384);
    }

    /** The same angle in [-180, 180). */
    public static float wrapDegrees(float degrees) {
        float wrapped = degrees % 360;
        return wrapped >= 180 ? wrapped - 360 : wrapped < -180 ? wrapped + 360 : wrapped;
    }

    public static double horizontalLengthSquared(Vec3 vector) {
        return vector.x() * vector.x() + vector.z() * vector.z();
    }

    public static double horizontalLength(Vec3 vector) {
        return Math.sqrt(horizontalLengthSquared(vector));
    }

    /** The vector of length 1 that points the same way, or zero for one that is too short to tell. */
    public static Vec3 normalize(Vec3 vector) {
        double length = vector.length();
        return length < 1e-5f ? Vec3.ZERO : new Vec3(vector.x() / length, vector.y() / length, vector.z() / length);
    }

    public static double dot(Vec3 first, Vec3 second) {
        return first.x() * second.x() + first.y() * second.y() + first.z() * second.z();
    }

    /** A random vector whose components lie within {@code spread} of those of {@code mode}, mostly near them. */
    public static Vec3 scatter(RandomGenerator random, Vec3 mode, double spread) {
        return mode.add(triangle(random) * spread, triangle(random) * spread, triangle(random) * spread);
    }

    private static double triangle(RandomGenerator random) {
        return random.nextDouble() - random.nextDouble();
    }

    private static float sineOfStep(double step) {
        return (float) StrictMath.sin(((long) step & 65535) / STEPS_PER_RADIAN);
    }
}

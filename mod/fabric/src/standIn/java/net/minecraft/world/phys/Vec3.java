package net.minecraft.world.phys;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.minecraft.core.BlockPos;

public class Vec3 {
    private static final int POINTS = 1000;

    public final double x;
    public final double y;
    public final double z;

    public Vec3(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public static Vec3 directionFromRotation(float pitch, float yaw) {
        double level = Math.cos(Math.toRadians(pitch));
        return new Vec3(
                -Math.sin(Math.toRadians(yaw)) * level,
                -Math.sin(Math.toRadians(pitch)),
                Math.cos(Math.toRadians(yaw)) * level);
    }

    public BlockPos cell() {
        return new BlockPos((int) Math.floor(x), (int) Math.floor(y), (int) Math.floor(z));
    }

    /** Close points along the line, which stand in for tracing it. */
    public Stream<Vec3> pointsTo(Vec3 end) {
        return IntStream.rangeClosed(0, POINTS)
                .mapToDouble(step -> (double) step / POINTS)
                .mapToObj(t -> new Vec3(x + (end.x - x) * t, y + (end.y - y) * t, z + (end.z - z) * t));
    }

    @Override
    public String toString() {
        return x + " " + y + " " + z;
    }
}

package dev.tickproof.core.player;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Vec3;
import java.util.UUID;

/** A virtual player that can click. It is not an entity, so it takes no player slot and loads no chunk. */
public record Operator(String name, UUID uuid, String dimension, Vec3 position, float yaw, float pitch, double reach) {
    private static final float EYE_HEIGHT = 1.62f;

    public Vec3 eye() {
        return position.add(0, EYE_HEIGHT, 0);
    }

    public Actor actor() {
        return new Actor(name, uuid, dimension, position, eye(), yaw, pitch);
    }

    public Operator turned(double newYaw, double newPitch) {
        return new Operator(name, uuid, dimension, position, (float) newYaw, (float) newPitch, reach);
    }

    public Operator facing(Vec3 point) {
        Vec3 line = point.subtract(eye());
        // Subtracting from zero keeps a level or southward gaze at 0.0, not -0.0.
        return turned(
                0 - Math.toDegrees(Math.atan2(line.x(), line.z())),
                0 - Math.toDegrees(Math.atan2(line.y(), Math.hypot(line.x(), line.z()))));
    }

    /** From the eye to the nearest point of the cell, as the game measures reach. */
    public double distanceTo(BlockPos pos) {
        Vec3 eye = eye();
        Vec3 nearest = new Vec3(
                Math.clamp(eye.x(), pos.x(), pos.x() + 1.0),
                Math.clamp(eye.y(), pos.y(), pos.y() + 1.0),
                Math.clamp(eye.z(), pos.z(), pos.z() + 1.0));
        return nearest.subtract(eye).length();
    }

    /** The side of the cell through which a line from the eye to its centre passes. */
    public Face nearestFace(BlockPos pos) {
        Vec3 away = eye().subtract(pos.centre());
        if (Math.abs(away.y()) > Math.max(Math.abs(away.x()), Math.abs(away.z()))) {
            return away.y() > 0 ? Face.UP : Face.DOWN;
        }
        if (Math.abs(away.x()) > Math.abs(away.z())) {
            return away.x() > 0 ? Face.EAST : Face.WEST;
        }
        return away.z() > 0 ? Face.SOUTH : Face.NORTH;
    }
}

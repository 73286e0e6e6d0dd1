package dev.tickproof.sim.data;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import java.util.List;
import java.util.Locale;

/** A side of a block. The constants and the lists are in the order of the game's loops. */
public enum Direction {
    DOWN(0, -1, 0, Axis.Y),
    UP(0, 1, 0, Axis.Y),
    NORTH(0, 0, -1, Axis.Z),
    SOUTH(0, 0, 1, Axis.Z),
    WEST(-1, 0, 0, Axis.X),
    EAST(1, 0, 0, Axis.X);

    public static final List<Direction> ALL = List.of(values());
    public static final List<Direction> HORIZONTAL = List.of(NORTH, EAST, SOUTH, WEST);

    private static final Direction[] BY_ORDINAL = values();

    private final int x;
    private final int y;
    private final int z;
    private final Axis axis;

    Direction(int x, int y, int z, Axis axis) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.axis = axis;
    }

    /** The horizontal direction that is nearest to a yaw. */
    public static Direction fromYaw(double yaw) {
        return HORIZONTAL.get((int) Math.floor(yaw / 90 + 2.5) & 3);
    }

    /** The cell on this side of another. */
    public BlockPos of(BlockPos pos) {
        return pos.offset(x, y, z);
    }

    /** The cell {@code steps} blocks away in this direction. */
    public BlockPos of(BlockPos pos, int steps) {
        return pos.offset(x * steps, y * steps, z * steps);
    }

    /** A vector of the given length in this direction. */
    public Vec3 times(double length) {
        return new Vec3(x * length, y * length, z * length);
    }

    public int x() {
        return x;
    }

    public int y() {
        return y;
    }

    public int z() {
        return z;
    }

    public Axis axis() {
        return axis;
    }

    /** 1 if the coordinate rises this way, else -1. */
    public int sign() {
        return x + y + z;
    }

    public boolean isHorizontal() {
        return y == 0;
    }

    public Direction opposite() {
        return BY_ORDINAL[ordinal() ^ 1];
    }

    /** A quarter turn as seen from above; only for horizontal directions. */
    public Direction clockwise() {
        return axis == Axis.Z ? (z < 0 ? EAST : WEST) : (x > 0 ? SOUTH : NORTH);
    }

    /** The yaw of someone who looks this way. Up and down count as east, as in the game. */
    public float yaw() {
        return this == SOUTH ? 0 : this == WEST ? 90 : this == NORTH ? 180 : 270;
    }

    public Direction anticlockwise() {
        return clockwise().opposite();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.tickproof.sim.block.rail;

import static dev.tickproof.sim.data.Property.SHAPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shape of a rail: the sides of its two ends, and the one it climbs toward. */
public enum RailShape {
    NORTH_SOUTH(Direction.NORTH, Direction.SOUTH, null),
    EAST_WEST(Direction.WEST, Direction.EAST, null),
    ASCENDING_EAST(Direction.WEST, Direction.EAST, Direction.EAST),
    ASCENDING_WEST(Direction.WEST, Direction.EAST, Direction.WEST),
    ASCENDING_NORTH(Direction.NORTH, Direction.SOUTH, Direction.NORTH),
    ASCENDING_SOUTH(Direction.NORTH, Direction.SOUTH, Direction.SOUTH),
    SOUTH_EAST(Direction.SOUTH, Direction.EAST, null),
    SOUTH_WEST(Direction.SOUTH, Direction.WEST, null),
    NORTH_WEST(Direction.NORTH, Direction.WEST, null),
    NORTH_EAST(Direction.NORTH, Direction.EAST, null);

    private static final Map<String, RailShape> BY_VALUE =
            Stream.of(values()).collect(Collectors.toMap(RailShape::value, track -> track));

    private final Direction first;
    private final Direction second;
    private final Direction uphill;

    RailShape(Direction first, Direction second, Direction uphill) {
        this.first = first;
        this.second = second;
        this.uphill = uphill;
    }

    public static RailShape of(BlockState rail) {
        return BY_VALUE.get(rail.get(SHAPE));
    }

    public Direction first() {
        return first;
    }

    public Direction second() {
        return second;
    }

    public boolean isSlope() {
        return uphill != null;
    }

    /** The side of a slope's high end. */
    public Direction uphill() {
        return uphill;
    }

    public boolean isCurve() {
        return first.axis() != second.axis();
    }

    /** The cell that one end leads to, which is one higher at the top of a slope. */
    BlockPos beyond(BlockPos pos, Direction end) {
        return end.of(pos).offset(0, end == uphill ? 1 : 0, 0);
    }

    /** Its value of the {@code shape} property. */
    String value() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.tickproof.sim.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A typed name for a property of block states. */
public final class Property<T> {
    /** An upper bound on the number of property names in the game. */
    static final int MAX_NAMES = 128;

    private static final Map<String, Integer> NUMBERS = new HashMap<>();

    public static final Property<Direction> FACING = new Property<>("facing");

    public static final Property<Boolean> BOTTOM = new Property<>("bottom");
    public static final Property<Boolean> ENABLED = new Property<>("enabled");
    public static final Property<Boolean> EXTENDED = new Property<>("extended");
    public static final Property<Boolean> HANGING = new Property<>("hanging");
    public static final Property<Boolean> LIT = new Property<>("lit");
    public static final Property<Boolean> OPEN = new Property<>("open");
    public static final Property<Boolean> POWERED = new Property<>("powered");
    public static final Property<Boolean> WATERLOGGED = new Property<>("waterlogged");

    public static final Property<Integer> AGE = new Property<>("age");
    public static final Property<Integer> LEVEL = new Property<>("level");
    public static final Property<Integer> POWER = new Property<>("power");

    public static final Property<String> HALF = new Property<>("half");
    public static final Property<String> SHAPE = new Property<>("shape");
    public static final Property<String> TYPE = new Property<>("type");

    private static final List<Property<Boolean>> SIDES = perDirection();
    private static final List<Property<String>> CONNECTIONS = perDirection();

    private final int number;

    public Property(String name) {
        number = numberOf(name);
    }

    /** The yes-or-no property that is named after a side, as on a fence. */
    public static Property<Boolean> side(Direction side) {
        return SIDES.get(side.ordinal());
    }

    /** The property that tells how a block connects on a side, as on dust or a wall. */
    public static Property<String> connection(Direction side) {
        return CONNECTIONS.get(side.ordinal());
    }

    /** A number for its name, which blocks use as an array index. */
    int number() {
        return number;
    }

    static synchronized int numberOf(String name) {
        NUMBERS.putIfAbsent(name, NUMBERS.size());
        return NUMBERS.get(name);
    }

    private static <T> List<Property<T>> perDirection() {
        return Direction.ALL.stream()
                .map(side -> new Property<T>(side.toString()))
                .toList();
    }
}

package dev.tickproof.sim.data;

import java.util.List;

/** A typed name for a property of block states. */
public record Property<T>(String name, Class<T> kind) {
    public static final Property<Direction> FACING = new Property<>("facing", Direction.class);

    public static final Property<Boolean> ENABLED = new Property<>("enabled", Boolean.class);
    public static final Property<Boolean> EXTENDED = new Property<>("extended", Boolean.class);
    public static final Property<Boolean> LIT = new Property<>("lit", Boolean.class);
    public static final Property<Boolean> OPEN = new Property<>("open", Boolean.class);
    public static final Property<Boolean> POWERED = new Property<>("powered", Boolean.class);
    public static final Property<Boolean> WATERLOGGED = new Property<>("waterlogged", Boolean.class);

    public static final Property<Integer> LEVEL = new Property<>("level", Integer.class);
    public static final Property<Integer> POWER = new Property<>("power", Integer.class);

    public static final Property<String> HALF = new Property<>("half", String.class);
    public static final Property<String> SHAPE = new Property<>("shape", String.class);
    public static final Property<String> TYPE = new Property<>("type", String.class);

    private static final List<Property<Boolean>> SIDES = perDirection(Boolean.class);
    private static final List<Property<String>> CONNECTIONS = perDirection(String.class);

    /** Interns the name, so that look-ups compare references. */
    public Property {
        name = name.intern();
    }

    /** The yes-or-no property that is named after a side, as on a fence. */
    public static Property<Boolean> side(Direction side) {
        return SIDES.get(side.ordinal());
    }

    /** The property that tells how a block connects on a side, as on dust or a wall. */
    public static Property<String> connection(Direction side) {
        return CONNECTIONS.get(side.ordinal());
    }

    private static <T> List<Property<T>> perDirection(Class<T> kind) {
        return Direction.ALL.stream().map(side -> new Property<>(side.toString(), kind)).toList();
    }
}

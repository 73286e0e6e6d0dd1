package dev.tickproof.sim.data;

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

    /** Interns the name, so that look-ups compare references. */
    public Property {
        name = name.intern();
    }
}

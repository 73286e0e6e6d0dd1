package dev.tickproof.sim.data;

/** The blocks that rules refer to by name. */
public final class Blocks {
    public static final BlockState AIR = BlockType.of("air").defaultState();

    public static final BlockType BUBBLE_COLUMN = BlockType.of("bubble_column");
    public static final BlockType COMPARATOR = BlockType.of("comparator");
    public static final BlockType HONEY = BlockType.of("honey_block");
    public static final BlockType HOPPER = BlockType.of("hopper");
    public static final BlockType LAVA = BlockType.of("lava");
    public static final BlockType MOVING_PISTON = BlockType.of("moving_piston");
    public static final BlockType PISTON = BlockType.of("piston");
    public static final BlockType PISTON_HEAD = BlockType.of("piston_head");
    public static final BlockType POWERED_RAIL = BlockType.of("powered_rail");
    public static final BlockType ACTIVATOR_RAIL = BlockType.of("activator_rail");
    public static final BlockType REDSTONE_BLOCK = BlockType.of("redstone_block");
    public static final BlockType REDSTONE_WIRE = BlockType.of("redstone_wire");
    public static final BlockType SLIME = BlockType.of("slime_block");
    public static final BlockType STICKY_PISTON = BlockType.of("sticky_piston");
    public static final BlockType WATER = BlockType.of("water");

    private Blocks() {}
}

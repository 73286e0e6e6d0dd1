package dev.tickproof.sim.data;

import static dev.tickproof.sim.data.Property.LEVEL;

/** The fluid in a cell. {@code amount} runs from 1 at the end of a flow to 8 in a source or a fall. */
public record FluidState(Fluid type, int amount, boolean falling) {
    public static final int FULL = 8;
    public static final FluidState EMPTY = new FluidState(Fluid.EMPTY, 0, false);
    public static final FluidState WATER = new FluidState(Fluid.WATER, FULL, false);
    public static final FluidState LAVA = new FluidState(Fluid.LAVA, FULL, false);

    /** The fluid that a block is, or holds. */
    static FluidState in(BlockState state) {
        return switch (state.type().name()) {
            case "water" -> WATER.atLevel(state.get(LEVEL));
            case "lava" -> LAVA.atLevel(state.get(LEVEL));
            case "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass" -> WATER;
            default -> state.isWaterlogged() ? WATER : EMPTY;
        };
    }

    public boolean isEmpty() {
        return type == Fluid.EMPTY;
    }

    public boolean isSource() {
        return type == Fluid.WATER || type == Fluid.LAVA;
    }

    /** Whether it is water, still or flowing. */
    public boolean isWater() {
        return type.source() == Fluid.WATER;
    }

    /** Whether it is lava, still or flowing. */
    public boolean isLava() {
        return type.source() == Fluid.LAVA;
    }

    /** Whether both are water, or both are lava, or both are empty. */
    public boolean isSame(FluidState other) {
        return type.source() == other.type.source();
    }

    /** How high it stands in its cell if there is no more of it above. */
    public float ownHeight() {
        return amount / 9f;
    }

    /** The block that holds this fluid and nothing else: the game's {@code createLegacyBlock}. */
    public BlockState block() {
        if (isEmpty()) {
            return Blocks.AIR;
        }
        return (isWater() ? Blocks.WATER : Blocks.LAVA)
                .defaultState()
                .with(LEVEL, FULL - amount + (falling ? FULL : 0));
    }

    private FluidState atLevel(int level) {
        return level == 0 ? this : new FluidState(type.flowing(), level < FULL ? FULL - level : FULL, level >= FULL);
    }
}

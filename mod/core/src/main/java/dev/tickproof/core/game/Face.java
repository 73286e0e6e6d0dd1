package dev.tickproof.core.game;

/** A side of a block. */
public enum Face {
    DOWN,
    UP,
    NORTH,
    SOUTH,
    WEST,
    EAST;

    /** The cell on this side of another. */
    public BlockPos of(BlockPos pos) {
        return switch (this) {
            case DOWN -> pos.offset(0, -1, 0);
            case UP -> pos.offset(0, 1, 0);
            case NORTH -> pos.offset(0, 0, -1);
            case SOUTH -> pos.offset(0, 0, 1);
            case WEST -> pos.offset(-1, 0, 0);
            case EAST -> pos.offset(1, 0, 0);
        };
    }

    public Face opposite() {
        return switch (this) {
            case DOWN -> UP;
            case UP -> DOWN;
            case NORTH -> SOUTH;
            case SOUTH -> NORTH;
            case WEST -> EAST;
            case EAST -> WEST;
        };
    }

    /** The next side as seen from above. The top and the bottom stay as they are. */
    public Face clockwise() {
        return switch (this) {
            case NORTH -> EAST;
            case EAST -> SOUTH;
            case SOUTH -> WEST;
            case WEST -> NORTH;
            case DOWN, UP -> this;
        };
    }
}

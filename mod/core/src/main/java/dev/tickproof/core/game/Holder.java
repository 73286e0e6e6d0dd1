package dev.tickproof.core.game;

/** The source or destination of an item transfer. */
public sealed interface Holder {
    record Block(BlockPos pos) implements Holder {}

    /** A container cart, or an item that lies in the world. */
    record Entity(GameEntity entity) implements Holder {}
}

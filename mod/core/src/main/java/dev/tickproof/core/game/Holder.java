package dev.tickproof.core.game;

/** The source or destination of an item transfer. */
public sealed interface Holder {
    /** For a double chest, the half that the hopper or dropper touches. */
    record Block(BlockPos pos) implements Holder {}

    /** A container cart, or an item that lies in the world. */
    record Entity(GameEntity entity) implements Holder {}
}

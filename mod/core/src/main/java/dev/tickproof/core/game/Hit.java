package dev.tickproof.core.game;

/** Where a line of sight ends. */
public sealed interface Hit {
    Vec3 point();

    record OnBlock(Vec3 point, BlockPos pos, Face face) implements Hit {}

    record OnEntity(Vec3 point, GameEntity entity) implements Hit {}
}

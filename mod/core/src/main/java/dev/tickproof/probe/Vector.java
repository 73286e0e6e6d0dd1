package dev.tickproof.probe;

/**
 * A position in blocks, or a velocity in blocks per tick. It is logged as {@code [x, y, z]}.
 *
 * @param x the part towards the east
 * @param y the part upwards
 * @param z the part towards the south
 */
public record Vector(double x, double y, double z) {}

package dev.tickproof.probe;

/** A position or a velocity. It is logged as {@code [x, y, z]}. */
public record Vector(double x, double y, double z) {}

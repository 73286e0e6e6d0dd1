package dev.tickproof.core.game;

import java.util.UUID;

/** A player or an operator at one instant. Angles are in degrees; yaw 0 faces south and pitch 90 down. */
public record Actor(String name, UUID uuid, String dimension, Vec3 position, Vec3 eye, float yaw, float pitch) {}

package dev.tickproof.core.nbt;

/**
 * A value read from the middle of a longer text.
 *
 * @param <T> the kind of value
 * @param value what was read
 * @param end the offset of the first character after it
 */
public record Parsed<T>(T value, int end) {}

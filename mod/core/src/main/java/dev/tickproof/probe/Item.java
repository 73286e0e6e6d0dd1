package dev.tickproof.probe;

/** A stack in a slot. {@code components} is SNBT, and empty if there are none. */
public record Item(int slot, String id, int count, String components) {}

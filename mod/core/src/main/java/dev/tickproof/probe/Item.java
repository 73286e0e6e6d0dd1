package dev.tickproof.probe;

/**
 * A stack of items.
 *
 * @param slot its slot in the container, counted from 0; the stack of an item entity has slot 0
 * @param id the item's id, such as {@code minecraft:stone}
 * @param count the number of items in the stack
 * @param components the stack's data components as SNBT, or the empty string if it has none
 */
public record Item(int slot, String id, int count, String components) {}

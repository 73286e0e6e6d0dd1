/**
 * The boundary between Tickproof and a game. An engine implements {@link dev.tickproof.core.game.Game} and reports to
 * {@link dev.tickproof.core.game.Hooks}; nothing else crosses.
 *
 * <p>Block states are text with every property, sorted by key: {@code minecraft:lever[face=floor,...]}. NBT is binary,
 * as an uncompressed compound with an empty name.
 */
package dev.tickproof.core.game;

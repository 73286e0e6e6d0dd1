/**
 * The game's commands, in the game's words. A line is parsed whole into an {@link dev.tickproof.sim.command.Action}
 * before any of it runs.
 *
 * <p>What the game would reject is a {@link dev.tickproof.sim.command.CommandException}. What the game would accept
 * but this server does not model is a {@link dev.tickproof.core.game.GameRefusal}, which even a forked command reports.
 */
package dev.tickproof.sim.command;

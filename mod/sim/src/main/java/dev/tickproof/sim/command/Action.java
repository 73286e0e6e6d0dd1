package dev.tickproof.sim.command;

/** A parsed command. */
@FunctionalInterface
interface Action {
    /**
     * Runs it and returns its result.
     *
     * @throws CommandException if it fails
     */
    int run(CommandSourceStack source);
}

package dev.tickproof.sim.command;

/** A parsed command, like Brigadier's {@code Command}. */
@FunctionalInterface
interface Action {
    /** Runs it and returns its result, or throws {@link CommandException} if it fails. */
    int run(CommandSourceStack source);
}

package dev.tickproof.sim.command;

import java.util.List;

/** A command could not be parsed, or failed: the game's {@code CommandSyntaxException}. */
final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String[] messages;

    /** With no messages the failure is silent. */
    CommandException(String... messages) {
        super(String.join(" ", messages), null, false, false);
        this.messages = messages.clone();
    }

    List<String> messages() {
        return List.of(messages);
    }
}

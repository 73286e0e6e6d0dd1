package dev.tickproof.sim.command;

import dev.tickproof.core.game.CommandOutcome;

/**
 * The game's {@code SeedCommand}, {@code ListPlayersCommand}, {@code SaveAllCommand} and {@code StopCommand}, and our
 * own {@code tickproof}.
 */
final class ServerCommands {
    private ServerCommands() {}

    static Action seed(CommandReader reader) {
        return source -> {
            source.tell("Seed: [%d]", source.level().seed());
            return (int) source.level().seed();
        };
    }

    static Action list(CommandReader reader) {
        reader.accept("uuids");
        return source -> {
            source.tell(
                    "There are 0 of a max of %d players online: ", source.host().maxPlayers());
            return 0;
        };
    }

    static Action saveAll(CommandReader reader) {
        reader.accept("flush");
        return source -> {
            source.tell("Saving the game (this may take a moment!)");
            if (!source.host().save()) {
                throw new CommandException("Unable to save the game (is there enough disk space?)");
            }
            source.tell("Saved the game");
            return 1;
        };
    }

    static Action stop(CommandReader reader) {
        return source -> {
            source.tell("Stopping the server");
            source.host().stop();
            return 1;
        };
    }

    static Action tickproof(CommandReader reader) {
        String arguments = reader.optional(CommandReader::rest).orElse("");
        return source -> {
            CommandOutcome outcome = source.host().tickproof(arguments);
            outcome.messages().forEach(source.feedback());
            if (!outcome.success()) {
                throw new CommandException();
            }
            return outcome.result();
        };
    }
}

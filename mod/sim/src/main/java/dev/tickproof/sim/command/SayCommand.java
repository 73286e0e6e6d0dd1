package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code say MESSAGE}. A selector in the message stands for the names of its entities. The sender gets no reply. */
final class SayCommand {
    private static final int MAX_LENGTH = 256;
    private static final Pattern SELECTOR_START = Pattern.compile("@[" + EntitySelectorParser.KINDS + "]");

    private SayCommand() {}

    static Action parse(CommandReader reader) {
        String message = reader.next().rest();
        if (message.length() > MAX_LENGTH) {
            throw new CommandException(
                    "Chat message was too long (" + message.length() + " > maximum " + MAX_LENGTH + " characters)");
        }
        List<Function<CommandSourceStack, String>> parts = split(message);
        return source -> {
            String text = parts.stream().map(part -> part.apply(source)).collect(Collectors.joining());
            source.host().broadcast("[Not Secure] [" + source.name() + "] " + text);
            return 1;
        };
    }

    private static List<Function<CommandSourceStack, String>> split(String message) {
        List<Function<CommandSourceStack, String>> parts = new ArrayList<>();
        CommandReader reader = new CommandReader(message);
        while (!reader.atEnd()) {
            if (SELECTOR_START
                    .matcher(message)
                    .region(reader.cursor(), message.length())
                    .lookingAt()) {
                parts.add(names(EntitySelectorParser.parse(reader)));
            } else {
                String text = reader.read() + reader.readWhile(c -> c != '@');
                parts.add(_ -> text);
            }
        }
        return parts;
    }

    private static Function<CommandSourceStack, String> names(EntityArgument targets) {
        return source -> targets.find(source).stream().map(Entity::displayName).collect(Collectors.joining(", "));
    }
}

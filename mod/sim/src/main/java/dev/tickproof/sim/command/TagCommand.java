package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.List;

/** {@code tag TARGETS add|remove NAME} and {@code tag TARGETS list}. */
final class TagCommand {
    private TagCommand() {}

    static Action parse(CommandReader reader) {
        EntityArgument targets = EntityArgument.many(reader.next());
        String word = reader.next().word();
        return switch (word) {
            case "add" -> change(targets, StringArguments.unquoted(reader.next()), true);
            case "remove" -> change(targets, StringArguments.unquoted(reader.next()), false);
            case "list" -> source -> list(source, targets.require(source));
            default -> throw reader.incorrect(word);
        };
    }

    private static Action change(EntityArgument targets, String tag, boolean adds) {
        return source -> {
            List<Entity> entities = targets.require(source);
            int changed = 0;
            for (Entity entity : entities) {
                changed += (adds ? entity.addTag(tag) : entity.removeTag(tag)) ? 1 : 0;
            }
            if (changed == 0) {
                throw new CommandException(
                        adds
                                ? "Target either already has the tag or has too many tags"
                                : "Target does not have this tag");
            }
            source.tell(
                    adds ? "Added tag '%s' to %s" : "Removed tag '%s' from %s", tag, EntityArgument.describe(entities));
            return changed;
        };
    }

    private static int list(CommandSourceStack source, List<Entity> entities) {
        List<String> tags = entities.stream()
                .flatMap(entity -> entity.tags().stream())
                .distinct()
                .sorted()
                .toList();
        boolean one = entities.size() == 1;
        String holders = EntityArgument.describe(entities);
        if (tags.isEmpty()) {
            source.tell(one ? "%s has no tags" : "There are no tags on the %s", holders);
        } else {
            source.tell(
                    one ? "%s has %d tags: %s" : "The %s have %d total tags: %s",
                    holders,
                    tags.size(),
                    String.join(", ", tags));
        }
        return tags.size();
    }
}

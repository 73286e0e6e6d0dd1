package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** An argument that names entities: a selector, a UUID or a player's name. */
@FunctionalInterface
interface EntityArgument {
    Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{1,8}(-\\p{XDigit}{1,4}){3}-\\p{XDigit}{1,12}");
    int MAX_NAME_LENGTH = 16;

    /** The source's own entity, for a command that names none. */
    EntityArgument SELF = source -> List.of(
            source.entity().orElseThrow(() -> new CommandException("An entity is required to run this command here")));

    /** The entities, perhaps none. */
    List<Entity> find(CommandSourceStack source);

    /** Whether it could ever find more than one. */
    default boolean allowsMany() {
        return false;
    }

    /** The entities, of which there must be at least one. */
    default List<Entity> require(CommandSourceStack source) {
        List<Entity> found = find(source);
        if (found.isEmpty()) {
            throw new CommandException("No entity was found");
        }
        return found;
    }

    static EntityArgument many(CommandReader reader) {
        if (reader.peek() == '@') {
            return EntitySelectorParser.parse(reader);
        }
        int start = reader.cursor();
        String name = StringArguments.string(reader);
        if (UUID_TEXT.matcher(name).matches()) {
            UUID uuid = UUID.fromString(name);
            return source ->
                    source.level().entityManager().byUuid(uuid).stream().toList();
        }
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw reader.errorAt(start, "Invalid name or UUID");
        }
        // Only players are found by name, and none can join.
        return _ -> List.of();
    }

    static EntityArgument one(CommandReader reader) {
        return many(reader).single(reader);
    }

    /** Returns this argument, or fails if it could match more than one entity. */
    default EntityArgument single(CommandReader reader) {
        if (allowsMany()) {
            throw reader.errorAt(0, "Only one entity is allowed, but the provided selector allows more than one");
        }
        return this;
    }

    /** How messages name them: one entity by its name, several by their count. */
    static String describe(List<Entity> entities) {
        return entities.size() == 1 ? entities.getFirst().displayName() : entities.size() + " entities";
    }
}

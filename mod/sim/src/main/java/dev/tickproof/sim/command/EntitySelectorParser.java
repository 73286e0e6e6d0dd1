package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads one target selector and its options. */
final class EntitySelectorParser {
    /** The letters that may follow the {@code @}. */
    static final String KINDS = "aenprs";

    private static final Set<String> UNMODELLED_OPTIONS =
            Set.of("advancements", "gamemode", "level", "predicate", "scores", "team", "x_rotation", "y_rotation");

    private final CommandReader reader;
    private final EntitySelector.Pool pool;
    private final List<Predicate<Entity>> filters = new ArrayList<>();
    private final Map<String, Double> axes = new HashMap<>();
    private final Set<String> usedOptions = new HashSet<>();
    private double minDistance;
    private double maxDistance = Double.POSITIVE_INFINITY;
    private EntitySelector.Sort sort;
    private int limit;

    private EntitySelectorParser(CommandReader reader, char kind) {
        this.reader = reader;
        pool = switch (kind) {
            case 'e', 'n' -> EntitySelector.Pool.ENTITIES;
            case 's' -> EntitySelector.Pool.SELF;
            default -> EntitySelector.Pool.PLAYERS;
        };
        sort = kind == 'n' ? EntitySelector.Sort.NEAREST : EntitySelector.Sort.ARBITRARY;
        limit = kind == 'e' || kind == 'a' ? Integer.MAX_VALUE : 1;
        if (pool == EntitySelector.Pool.SELF) {
            usedOptions.addAll(List.of("limit", "sort"));
        }
    }

    /** Reads from the {@code @} on. */
    static EntitySelector parse(CommandReader reader) {
        reader.skip('@');
        if (reader.atEnd()) {
            throw reader.error("Missing selector type");
        }
        if (KINDS.indexOf(reader.peek()) < 0) {
            throw reader.error("Unknown selector type '@" + reader.peek() + "'");
        }
        return new EntitySelectorParser(reader, reader.read()).readOptions();
    }

    private EntitySelector readOptions() {
        if (reader.skip('[')) {
            do {
                reader.skipSpaces();
            } while (!reader.atEnd() && reader.peek() != ']' && readOption());
            if (!reader.skip(']')) {
                throw reader.error("Expected end of options");
            }
        }
        return new EntitySelector(pool, new SelectorArea(axes, minDistance, maxDistance), filters, sort, limit);
    }

    /** True if a comma follows it. */
    private boolean readOption() {
        int start = reader.cursor();
        String option = StringArguments.string(reader);
        if (UNMODELLED_OPTIONS.contains(option)) {
            throw CommandReader.notModelled("the selector option '" + option + "'");
        }
        if (usedOptions.contains(option)) {
            throw reader.errorAt(start, "Option '" + option + "' isn't applicable here");
        }
        reader.skipSpaces();
        if (!reader.skip('=')) {
            throw reader.errorAt(start, "Expected value for option '" + option + "'");
        }
        reader.skipSpaces();
        readValue(option, start);
        reader.skipSpaces();
        return reader.skip(',');
    }

    private void readValue(String option, int start) {
        boolean repeatable = false;
        switch (option) {
            case "x", "y", "z", "dx", "dy", "dz" -> axes.put(option, NumberArguments.decimal(reader));
            case "distance" -> readDistance();
            case "limit" -> readLimit();
            case "sort" -> readSort();
            case "type" ->
                repeatable = readFilter(this::readType) || reader.since(start).contains("#");
            case "name" -> repeatable = readFilter(this::readName);
            case "tag", "nbt" -> {
                readFilter(option.equals("tag") ? this::readTag : this::readData);
                repeatable = true;
            }
            default -> throw reader.errorAt(start, "Unknown option '" + option + "'");
        }
        if (!repeatable) {
            usedOptions.add(option);
        }
    }

    /** True if it was negated. */
    private boolean readFilter(Supplier<Predicate<Entity>> value) {
        boolean negated = reader.skip('!');
        reader.skipSpaces();
        filters.add(negated ? value.get().negate() : value.get());
        return negated;
    }

    private Predicate<Entity> readType() {
        int start = reader.cursor();
        boolean isTag = reader.skip('#');
        String id = StringArguments.id(reader);
        if (!isTag && !GameData.get().isEntityType(id)) {
            throw reader.errorAt(start, "Invalid or unknown entity type '" + id + "'");
        }
        Set<String> types = isTag ? GameData.get().entityTag(id).orElse(Set.of()) : Set.of(id);
        return entity -> types.contains(entity.type());
    }

    private Predicate<Entity> readName() {
        String name = StringArguments.string(reader);
        return entity -> entity.displayName().equals(name);
    }

    private Predicate<Entity> readTag() {
        String tag = StringArguments.unquoted(reader);
        return entity -> tag.isEmpty() ? entity.tags().isEmpty() : entity.tags().contains(tag);
    }

    private Predicate<Entity> readData() {
        Predicate<CompoundTag> pattern = NbtArguments.pattern(reader);
        return entity -> pattern.test(entity.save());
    }

    private void readLimit() {
        int start = reader.cursor();
        limit = NumberArguments.integer(reader);
        if (limit < 1) {
            throw reader.errorAt(start, "Limit must be at least 1");
        }
    }

    private void readSort() {
        int start = reader.cursor();
        String name = StringArguments.unquoted(reader);
        sort = Arrays.stream(EntitySelector.Sort.values())
                .filter(value -> value.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(() -> reader.errorAt(start, "Invalid or unknown sort type '" + name + "'"));
    }

    /** One of {@code 3}, {@code 3..}, {@code ..5} and {@code 3..5}. */
    private void readDistance() {
        int start = reader.cursor();
        String range = reader.readWhile(NumberArguments::isNumberCharacter);
        if (range.isEmpty() || range.equals("..")) {
            throw reader.errorAt(start, "Expected value or range of values");
        }
        String[] ends = range.split("\\.\\.", 2);
        minDistance = distance(ends[0], minDistance, start);
        maxDistance = distance(ends[ends.length - 1], maxDistance, start);
        if (minDistance > maxDistance) {
            throw reader.errorAt(start, "Min cannot be bigger than max");
        }
    }

    private double distance(String text, double ifOpen, int start) {
        if (text.startsWith("-")) {
            throw reader.errorAt(start, "Distance cannot be negative");
        }
        try {
            return text.isEmpty() ? ifOpen : Double.parseDouble(text);
        } catch (NumberFormatException _) {
            throw reader.errorAt(start, "Invalid double '" + text + "'");
        }
    }
}

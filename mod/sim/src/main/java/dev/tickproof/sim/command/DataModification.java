package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.nbt.Tag;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;

/** The rest of {@code data modify TARGET}: a path, how to change it, and where the values come from. */
final class DataModification {
    private DataModification() {}

    /** Returns what edits a target's data and counts the changes. */
    static ToIntBiFunction<CommandSourceStack, CompoundTag> parse(CommandReader reader) {
        NbtPath path = NbtArguments.path(reader.next());
        String word = reader.next().word();
        ToIntBiFunction<CompoundTag, List<Tag>> edit = switch (word) {
            case "set" ->
                (data, values) -> path.update(
                        data, values.getLast().copy(), _ -> values.getLast().copy());
            case "merge" -> (data, values) -> path.update(data, new CompoundTag(), old -> merged(old, values));
            case "append" -> insertion(path, -1);
            case "prepend" -> insertion(path, 0);
            case "insert" -> insertion(path, NumberArguments.integer(reader.next()));
            default -> throw reader.incorrect(word);
        };
        Function<CommandSourceStack, List<Tag>> values = values(reader);
        return (source, data) -> edit.applyAsInt(data, values.apply(source));
    }

    private static ToIntBiFunction<CompoundTag, List<Tag>> insertion(NbtPath path, int index) {
        return (data, values) -> path.update(data, ListTag.of(), old -> NbtPath.inserted(old, index, values));
    }

    private static Tag merged(Tag old, List<Tag> values) {
        CompoundTag result = compound(old);
        values.forEach(value -> result.merge(compound(value)));
        return result;
    }

    private static CompoundTag compound(Tag tag) {
        if (tag instanceof CompoundTag compound) {
            return compound;
        }
        throw new CommandException("Expected an object: got " + Snbt.canonical(tag));
    }

    private static Function<CommandSourceStack, List<Tag>> values(CommandReader reader) {
        String word = reader.next().word();
        if (word.equals("value")) {
            Tag value = reader.next().readWith(Snbt::parse);
            return _ -> List.of(value);
        }
        if (!word.equals("from") && !word.equals("string")) {
            throw reader.incorrect(word);
        }
        Function<CommandSourceStack, DataAccessor> holder = DataAccessor.parse(reader);
        Optional<NbtPath> path = reader.optional(NbtArguments::path);
        UnaryOperator<Tag> convert = word.equals("from") ? tag -> tag : substring(reader);
        return source -> {
            CompoundTag data = holder.apply(source).read();
            List<Tag> found = path.map(it -> it.select(data)).orElse(List.of(data));
            if (found.isEmpty()) {
                throw new CommandException("Found no elements matching " + path.orElseThrow());
            }
            return found.stream().map(convert).toList();
        };
    }

    private static UnaryOperator<Tag> substring(CommandReader reader) {
        int start = reader.optional(NumberArguments::integer).orElse(0);
        Optional<Integer> end = reader.optional(NumberArguments::integer);
        return tag -> {
            String text = switch (tag) {
                case Tag.StringTag(String value) -> value;
                case Tag.NumberTag _ -> Snbt.canonical(tag);
                default -> throw new CommandException("Expected a value: got " + Snbt.canonical(tag));
            };
            int from = start < 0 ? text.length() + start : start;
            int to = end.map(it -> it < 0 ? text.length() + it : it).orElse(text.length());
            if (from < 0 || to > text.length() || from > to) {
                throw new CommandException("Invalid substring indices: " + from + " to " + to);
            }
            return new Tag.StringTag(text.substring(from, to));
        };
    }
}

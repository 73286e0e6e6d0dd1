package dev.tickproof.core.nbt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A path as {@code data get} takes it, such as {@code Items[{Slot:0b}].id} or {@code Pos[-1]}. */
public final class NbtPath {
    private final String text;
    private final List<Function<Tag, List<Tag>>> steps = new ArrayList<>();

    private NbtPath(String source, int offset) {
        Cursor in = new Cursor(source, offset);
        if (in.peek() == '{') {
            filter(source, in);
        } else {
            step(source, in);
        }
        while (!in.atEnd() && in.peek() != ' ') {
            if (in.peek() != '[') {
                in.expect('.');
            }
            step(source, in);
        }
        text = source.substring(offset, in.position());
    }

    /**
     * Reads a text that holds one path and nothing else.
     *
     * @throws NbtException if it does not
     */
    public static NbtPath parse(String text) {
        Parsed<NbtPath> parsed = parse(text, 0);
        if (parsed.end() < text.length()) {
            throw NbtException.at(text, parsed.end(), "Unexpected text after the path");
        }
        return parsed.value();
    }

    /** Reads the path that starts at an offset and ends at a space or with the text. */
    public static Parsed<NbtPath> parse(String text, int offset) {
        NbtPath path = new NbtPath(text, offset);
        return new Parsed<>(path, offset + path.text.length());
    }

    /**
     * The partial match of filters and {@code nbt=} selectors. The tag may have more keys than the pattern, and more
     * list elements in any order; but an empty list matches only an empty list. A null tag matches nothing.
     */
    public static boolean matches(Tag pattern, Tag tag) {
        if (pattern instanceof CompoundTag wanted && tag instanceof CompoundTag actual) {
            return wanted.keys().stream().allMatch(key -> matches(wanted.get(key), actual.get(key)));
        }
        if (pattern instanceof ListTag(List<Tag> wanted) && tag instanceof ListTag(List<Tag> actual)) {
            return wanted.isEmpty() ? actual.isEmpty() : containsAll(actual, wanted);
        }
        return pattern.equals(tag);
    }

    /** Returns every tag that the path leads to, which may be none. */
    public List<Tag> select(Tag root) {
        List<Tag> found = List.of(root);
        for (Function<Tag, List<Tag>> step : steps) {
            found = found.stream().map(step).flatMap(List::stream).toList();
        }
        return found;
    }

    @Override
    public String toString() {
        return text;
    }

    private void step(String source, Cursor in) {
        if (in.accept('[')) {
            subscript(source, in);
            in.expect(']');
            return;
        }
        boolean quoted = in.atQuote();
        String key = quoted ? in.quoted() : in.until(" \"'[].{}");
        if (key.isEmpty() && !quoted) {
            throw in.error("Expected a key");
        }
        steps.add(tag ->
                tag instanceof CompoundTag parent && parent.contains(key) ? List.of(parent.get(key)) : List.of());
        if (in.peek() == '{') {
            filter(source, in);
        }
    }

    private void subscript(String source, Cursor in) {
        if (in.peek() == ']' || in.peek() == '{') {
            steps.add(NbtPath::elements);
            if (in.peek() == '{') {
                filter(source, in);
            }
            return;
        }
        try {
            int index = Integer.parseInt(in.word("an index"));
            steps.add(tag -> element(elements(tag), index));
        } catch (NumberFormatException _) {
            throw in.error("Expected an index");
        }
    }

    private void filter(String source, Cursor in) {
        Parsed<CompoundTag> pattern = Snbt.parseCompound(source, in.position());
        in.moveTo(pattern.end());
        steps.add(tag -> matches(pattern.value(), tag) ? List.of(tag) : List.of());
    }

    private static boolean containsAll(List<Tag> actual, List<Tag> wanted) {
        return actual.size() >= wanted.size()
                && wanted.stream().allMatch(pattern -> actual.stream().anyMatch(tag -> matches(pattern, tag)));
    }

    private static List<Tag> element(List<Tag> elements, int index) {
        int position = index < 0 ? elements.size() + index : index;
        return position >= 0 && position < elements.size() ? List.of(elements.get(position)) : List.of();
    }

    private static List<Tag> elements(Tag tag) {
        return switch (tag) {
            case ListTag(List<Tag> values) -> values;
            case Tag.ByteArrayTag(byte[] values) ->
                IntStream.range(0, values.length)
                        .<Tag>mapToObj(i -> new Tag.ByteTag(values[i]))
                        .toList();
            case Tag.IntArrayTag(int[] values) ->
                Arrays.stream(values).<Tag>mapToObj(Tag.IntTag::new).toList();
            case Tag.LongArrayTag(long[] values) ->
                Arrays.stream(values).<Tag>mapToObj(Tag.LongTag::new).toList();
            default -> List.of();
        };
    }
}

package dev.tickproof.core.nbt;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A path as {@code data get} takes it, such as {@code Items[{Slot:0b}].id} or {@code Pos[-1]}. */
public final class NbtPath {
    private static final int MAX_EDIT_DEPTH = 512;

    private final String text;
    private final List<NbtPathNode> steps = new ArrayList<>();

    private NbtPath(String source, int offset) {
        Cursor in = new Cursor(source, offset);
        if (in.peek() == '{') {
            steps.add(new NbtPathNode.Root(filter(source, in)));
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
        for (NbtPathNode step : steps) {
            found = found.stream().map(step::select).flatMap(List::stream).toList();
        }
        return found;
    }

    /**
     * Changes every tag that the path leads to, in place.
     *
     * @param missing what to start from where the path leads nowhere yet; if null, nothing is added
     * @param change gives a tag's replacement, or null to remove it
     * @return how many tags are different afterwards
     */
    public int update(CompoundTag root, Tag missing, UnaryOperator<Tag> change) {
        if (steps.size() > MAX_EDIT_DEPTH) {
            throw new NbtException("Resulting NBT too deeply nested");
        }
        int[] changed = {0};
        Tag after = update(root, 0, missing, old -> {
            Tag replacement = change.apply(old.copy());
            changed[0] += old == missing || !old.equals(replacement) ? 1 : 0;
            return replacement;
        });
        if (after != root) {
            root.merge((CompoundTag) after);
        }
        return changed[0];
    }

    /** Returns a list or an array with more elements before an index. A negative one counts from the end. */
    public static Tag inserted(Tag sequence, int index, List<Tag> more) {
        if (!NbtPathNode.isSequence(sequence)) {
            throw new NbtException("Expected a list: got " + Snbt.canonical(sequence));
        }
        List<Tag> elements = new ArrayList<>(NbtPathNode.elements(sequence));
        int position = index < 0 ? elements.size() + index + 1 : index;
        if (position < 0 || position > elements.size()) {
            throw new NbtException("Invalid list index: " + position);
        }
        elements.addAll(position, more.stream().map(Tag::copy).toList());
        return NbtPathNode.withElements(sequence, elements);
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
        steps.add(new NbtPathNode.Child(key, filter(source, in)));
    }

    private void subscript(String source, Cursor in) {
        if (in.peek() == ']' || in.peek() == '{') {
            steps.add(new NbtPathNode.Elements(filter(source, in)));
            return;
        }
        try {
            steps.add(new NbtPathNode.Element(Integer.parseInt(in.word("an index"))));
        } catch (NumberFormatException _) {
            throw in.error("Expected an index");
        }
    }

    private Tag update(Tag parent, int depth, Tag missing, UnaryOperator<Tag> change) {
        NbtPathNode step = steps.get(depth);
        if (depth == steps.size() - 1) {
            return step.update(parent, missing, change);
        }
        Tag missingHere = missing == null ? null : steps.get(depth + 1).emptyParent();
        return step.update(parent, missingHere, child -> update(child, depth + 1, missing, change));
    }

    /** Reads the filter at the cursor, or returns null if there is none. */
    private static CompoundTag filter(String source, Cursor in) {
        if (in.peek() != '{') {
            return null;
        }
        Parsed<CompoundTag> pattern = Snbt.parseCompound(source, in.position());
        in.moveTo(pattern.end());
        return pattern.value();
    }

    private static boolean containsAll(List<Tag> actual, List<Tag> wanted) {
        return actual.size() >= wanted.size()
                && wanted.stream().allMatch(pattern -> actual.stream().anyMatch(tag -> matches(pattern, tag)));
    }
}

package dev.tickproof.core.nbt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One step of an {@link NbtPath}. A {@code filter} is null where the path gives none. */
sealed interface NbtPathNode {
    List<Tag> select(Tag parent);

    /**
     * Returns the parent with each selected child replaced by what {@code change} gives, where null removes it. If no
     * child is selected and {@code missing} is not null, one is made first. Compounds are changed in place.
     */
    Tag update(Tag parent, Tag missing, UnaryOperator<Tag> change);

    /** What the step before this one makes, if it finds nothing. */
    default Tag emptyParent() {
        return new CompoundTag();
    }

    /** {@code {filter}}, at the start of a path. */
    record Root(CompoundTag filter) implements NbtPathNode {
        @Override
        public List<Tag> select(Tag parent) {
            return passes(filter, parent) ? List.of(parent) : List.of();
        }

        @Override
        public Tag update(Tag parent, Tag missing, UnaryOperator<Tag> change) {
            return passes(filter, parent) && change.apply(parent) instanceof CompoundTag changed ? changed : parent;
        }
    }

    /** {@code key} or {@code key{filter}}. */
    record Child(String key, CompoundTag filter) implements NbtPathNode {
        @Override
        public List<Tag> select(Tag parent) {
            return parent instanceof CompoundTag compound && passes(filter, compound.get(key))
                    ? List.of(compound.get(key))
                    : List.of();
        }

        @Override
        public Tag update(Tag parent, Tag missing, UnaryOperator<Tag> change) {
            if (parent instanceof CompoundTag compound) {
                Tag child = compound.contains(key) ? compound.get(key) : made(filter, missing);
                if (passes(filter, child)) {
                    Tag changed = change.apply(child);
                    if (changed == null) {
                        compound.remove(key);
                    } else {
                        compound.put(key, changed);
                    }
                }
            }
            return parent;
        }
    }

    /** {@code [index]}, which counts from the end if it is negative. */
    record Element(int index) implements NbtPathNode {
        @Override
        public List<Tag> select(Tag parent) {
            List<Tag> elements = elements(parent);
            int position = index < 0 ? elements.size() + index : index;
            return position >= 0 && position < elements.size() ? List.of(elements.get(position)) : List.of();
        }

        @Override
        public Tag update(Tag parent, Tag missing, UnaryOperator<Tag> change) {
            if (select(parent).isEmpty()) {
                return parent;
            }
            List<Tag> elements = new ArrayList<>(elements(parent));
            int position = Math.floorMod(index, elements.size());
            elements.set(position, change.apply(elements.get(position)));
            return withElements(parent, elements);
        }

        @Override
        public Tag emptyParent() {
            return ListTag.EMPTY;
        }
    }

    /** {@code []} or {@code [{filter}]}. */
    record Elements(CompoundTag filter) implements NbtPathNode {
        @Override
        public List<Tag> select(Tag parent) {
            return elements(parent).stream().filter(tag -> passes(filter, tag)).toList();
        }

        @Override
        public Tag update(Tag parent, Tag missing, UnaryOperator<Tag> change) {
            if (!isSequence(parent)) {
                return parent;
            }
            List<Tag> elements = new ArrayList<>(elements(parent));
            if (missing != null && select(parent).isEmpty()) {
                elements.add(made(filter, missing));
            }
            elements.replaceAll(tag -> passes(filter, tag) ? change.apply(tag) : tag);
            return withElements(parent, elements);
        }

        @Override
        public Tag emptyParent() {
            return ListTag.EMPTY;
        }
    }

    static boolean isSequence(Tag tag) {
        return tag instanceof ListTag
                || tag instanceof Tag.ByteArrayTag
                || tag instanceof Tag.IntArrayTag
                || tag instanceof Tag.LongArrayTag;
    }

    /** The elements of a list or an array. Any other tag has none. */
    static List<Tag> elements(Tag tag) {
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

    /** A list or array of the same type with these elements, less any null. An array takes only numbers. */
    static Tag withElements(Tag sequence, List<Tag> elements) {
        List<Tag> kept = elements.stream().filter(Objects::nonNull).toList();
        if (sequence instanceof ListTag) {
            return new ListTag(kept);
        }
        if (!kept.stream().allMatch(Tag.NumberTag.class::isInstance)) {
            return sequence;
        }
        long[] numbers = kept.stream()
                .mapToLong(tag -> ((Tag.NumberTag) tag).number().longValue())
                .toArray();
        if (sequence instanceof Tag.ByteArrayTag) {
            byte[] bytes = new byte[numbers.length];
            IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) numbers[i]);
            return new Tag.ByteArrayTag(bytes);
        }
        return sequence instanceof Tag.IntArrayTag
                ? new Tag.IntArrayTag(
                        Arrays.stream(numbers).mapToInt(number -> (int) number).toArray())
                : new Tag.LongArrayTag(numbers);
    }

    private static boolean passes(CompoundTag filter, Tag tag) {
        return filter == null ? tag != null : NbtPath.matches(filter, tag);
    }

    private static Tag made(CompoundTag filter, Tag missing) {
        return missing == null || filter == null ? missing : filter.copy();
    }
}

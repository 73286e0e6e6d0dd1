package dev.tickproof.core.nbt;

import java.util.ArrayList;
import java.util.List;

/** An unchangeable sequence of tags, which since 1.21.5 need not all be of one type. */
public record ListTag(List<Tag> values) implements Tag {
    /** The list without elements. */
    public static final ListTag EMPTY = new ListTag(List.of());

    /** Keeps a copy of the given list. */
    public ListTag {
        values = List.copyOf(values);
    }

    /** Makes a list of the given tags. */
    public static ListTag of(Tag... values) {
        return new ListTag(List.of(values));
    }

    /** Makes a list from a list of one kind of tag. */
    public static ListTag of(List<? extends Tag> values) {
        return new ListTag(List.copyOf(values));
    }

    /** Makes a list of doubles. */
    public static ListTag ofDoubles(double... values) {
        Tag[] tags = new Tag[values.length];
        for (int i = 0; i < tags.length; i++) {
            tags[i] = new DoubleTag(values[i]);
        }
        return of(tags);
    }

    /** Makes a list of floats. */
    public static ListTag ofFloats(float... values) {
        Tag[] tags = new Tag[values.length];
        for (int i = 0; i < tags.length; i++) {
            tags[i] = new FloatTag(values[i]);
        }
        return of(tags);
    }

    /** Returns the elements that are compounds. */
    public List<CompoundTag> compounds() {
        List<CompoundTag> compounds = new ArrayList<>(values.size());
        for (Tag value : values) {
            if (value instanceof CompoundTag compound) {
                compounds.add(compound);
            }
        }
        return compounds;
    }

    /** Returns the elements as doubles, or none unless all of them are numbers. */
    public double[] doubles() {
        double[] numbers = new double[values.size()];
        for (int i = 0; i < numbers.length; i++) {
            if (!(values.get(i) instanceof NumberTag tag)) {
                return new double[0];
            }
            numbers[i] = tag.number().doubleValue();
        }
        return numbers;
    }

    @Override
    public ListTag copy() {
        Tag[] copies = new Tag[values.size()];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = values.get(i).copy();
        }
        return of(copies);
    }

    @Override
    public String toString() {
        return Snbt.canonical(this);
    }
}

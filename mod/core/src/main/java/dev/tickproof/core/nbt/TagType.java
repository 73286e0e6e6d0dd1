package dev.tickproof.core.nbt;

import java.util.Map;

/** The kinds of tag. The ordinal is the id in binary NBT. */
enum TagType {
    END,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    STRING,
    LIST,
    COMPOUND,
    INT_ARRAY,
    LONG_ARRAY;

    private static final Map<Class<?>, TagType> BY_CLASS = Map.of(
            Tag.ShortTag.class, SHORT,
            Tag.LongTag.class, LONG,
            Tag.FloatTag.class, FLOAT,
            Tag.DoubleTag.class, DOUBLE,
            Tag.ByteArrayTag.class, BYTE_ARRAY,
            ListTag.class, LIST,
            Tag.IntArrayTag.class, INT_ARRAY,
            Tag.LongArrayTag.class, LONG_ARRAY);

    /** Item stacks are made of the four kinds tested first. A switch on types would cost more than writing a tag. */
    static TagType of(Tag tag) {
        if (tag instanceof Tag.StringTag) {
            return STRING;
        }
        if (tag instanceof Tag.ByteTag) {
            return BYTE;
        }
        if (tag instanceof Tag.IntTag) {
            return INT;
        }
        return tag instanceof CompoundTag ? COMPOUND : BY_CLASS.get(tag.getClass());
    }
}

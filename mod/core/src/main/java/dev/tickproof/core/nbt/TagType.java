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

    /** Returns a tag's type. The four types of an item stack are tested first, because a switch on types is slow. */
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

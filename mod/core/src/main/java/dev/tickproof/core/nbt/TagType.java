package dev.tickproof.core.nbt;

import java.util.Map;

/** The kinds of tag. The ordinal is the id in binary NBT. */
enum TagType {
    END(0),
    BYTE(Byte.BYTES),
    SHORT(Short.BYTES),
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES),
    BYTE_ARRAY(0),
    STRING(0),
    LIST(0),
    COMPOUND(0),
    INT_ARRAY(0),
    LONG_ARRAY(0);

    private static final Map<Class<?>, TagType> BY_CLASS = Map.of(
            Tag.ShortTag.class, SHORT,
            Tag.LongTag.class, LONG,
            Tag.FloatTag.class, FLOAT,
            Tag.DoubleTag.class, DOUBLE,
            Tag.ByteArrayTag.class, BYTE_ARRAY,
            ListTag.class, LIST,
            Tag.IntArrayTag.class, INT_ARRAY,
            Tag.LongArrayTag.class, LONG_ARRAY);

    private final int width;

    TagType(int width) {
        this.width = width;
    }

    /** The bytes that a number takes, and 0 for any other kind. */
    int width() {
        return width;
    }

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

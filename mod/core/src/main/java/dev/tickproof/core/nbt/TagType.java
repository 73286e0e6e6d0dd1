package dev.tickproof.core.nbt;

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

    static TagType of(Tag tag) {
        return switch (tag) {
            case CompoundTag _ -> COMPOUND;
            case Tag.StringTag _ -> STRING;
            case Tag.ByteTag _ -> BYTE;
            case Tag.IntTag _ -> INT;
            case Tag.DoubleTag _ -> DOUBLE;
            case ListTag _ -> LIST;
            case Tag.ShortTag _ -> SHORT;
            case Tag.LongTag _ -> LONG;
            case Tag.FloatTag _ -> FLOAT;
            case Tag.ByteArrayTag _ -> BYTE_ARRAY;
            case Tag.IntArrayTag _ -> INT_ARRAY;
            case Tag.LongArrayTag _ -> LONG_ARRAY;
        };
    }
}

package dev.tickproof.core.nbt;

import java.util.Arrays;
import java.util.List;

/** Writes one binary document. Unlike {@code DataOutputStream}, it keeps the exact bits of a NaN. */
final class NbtWriter {
    private static final int MAX_STRING_BYTES = 0xFFFF;
    private static final int FIRST_CAPACITY = 512;

    private byte[] out = new byte[FIRST_CAPACITY];
    private int position;

    byte[] document(CompoundTag root) {
        type(TagType.COMPOUND);
        string("");
        compound(root, 1);
        return Arrays.copyOf(out, position);
    }

    private void payload(TagType type, Tag tag, int depth) {
        switch (type) {
            case BYTE -> number(((Tag.ByteTag) tag).value(), Byte.BYTES);
            case SHORT -> number(((Tag.ShortTag) tag).value(), Short.BYTES);
            case INT -> number(((Tag.IntTag) tag).value(), Integer.BYTES);
            case LONG -> number(((Tag.LongTag) tag).value(), Long.BYTES);
            case FLOAT -> number(Float.floatToRawIntBits(((Tag.FloatTag) tag).value()), Float.BYTES);
            case DOUBLE -> number(Double.doubleToRawLongBits(((Tag.DoubleTag) tag).value()), Double.BYTES);
            case STRING -> string(((Tag.StringTag) tag).value());
            case LIST -> list(((ListTag) tag).values(), depth + 1);
            case COMPOUND -> compound((CompoundTag) tag, depth + 1);
            case BYTE_ARRAY -> bytes(((Tag.ByteArrayTag) tag).value());
            case INT_ARRAY -> ints(((Tag.IntArrayTag) tag).value());
            case LONG_ARRAY -> longs(((Tag.LongArrayTag) tag).value());
            default -> throw new AssertionError(type);
        }
    }

    private void compound(CompoundTag compound, int depth) {
        checkDepth(depth);
        for (int i = 0; i < compound.size(); i++) {
            TagType type = TagType.of(compound.valueAt(i));
            type(type);
            string(compound.keyAt(i));
            payload(type, compound.valueAt(i), depth);
        }
        type(TagType.END);
    }

    private void list(List<Tag> values, int depth) {
        checkDepth(depth);
        TagType type = elementType(values);
        type(type);
        number(values.size(), Integer.BYTES);
        for (Tag value : values) {
            payload(type, type == TagType.COMPOUND ? boxed(value) : value, depth);
        }
    }

    private static TagType elementType(List<Tag> values) {
        if (values.isEmpty()) {
            return TagType.END;
        }
        Tag first = values.getFirst();
        for (Tag value : values) {
            if (value.getClass() != first.getClass()) {
                return TagType.COMPOUND;
            }
        }
        return TagType.of(first);
    }

    private static CompoundTag boxed(Tag value) {
        return value instanceof CompoundTag plain && !Nbt.isWrapper(plain) ? plain : new CompoundTag().put("", value);
    }

    private void bytes(byte[] values) {
        number(values.length, Integer.BYTES);
        reserve(values.length);
        System.arraycopy(values, 0, out, position, values.length);
        position += values.length;
    }

    private void ints(int[] values) {
        number(values.length, Integer.BYTES);
        for (int value : values) {
            number(value, Integer.BYTES);
        }
    }

    private void longs(long[] values) {
        number(values.length, Integer.BYTES);
        for (long value : values) {
            number(value, Long.BYTES);
        }
    }

    /** Modified UTF-8: NUL takes two bytes, and each half of a surrogate pair three. */
    private void string(String text) {
        reserve(Short.BYTES + 3 * text.length());
        byte[] bytes = out;
        int end = position + Short.BYTES;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0 && c < 0x80) {
                bytes[end++] = (byte) c;
            } else {
                end = wideCharacter(c, end);
            }
        }
        int length = end - position - Short.BYTES;
        if (length > MAX_STRING_BYTES) {
            throw new NbtException("A string of " + length + " bytes is over the limit of " + MAX_STRING_BYTES);
        }
        bytes[position] = (byte) (length >> Byte.SIZE);
        bytes[position + 1] = (byte) length;
        position = end;
    }

    /** Writes a character of two or three bytes, and returns the offset after it. */
    private int wideCharacter(char c, int start) {
        int end = start;
        if (c < 0x800) {
            out[end++] = (byte) (0xC0 | c >> 6);
        } else {
            out[end++] = (byte) (0xE0 | c >> 12);
            out[end++] = continuation(c >> 6);
        }
        out[end++] = continuation(c);
        return end;
    }

    private static byte continuation(int bits) {
        return (byte) (0x80 | bits & 0x3F);
    }

    private void type(TagType type) {
        reserve(Byte.BYTES);
        out[position++] = (byte) type.ordinal();
    }

    private void number(long value, int width) {
        reserve(width);
        for (int i = width - 1; i >= 0; i--) {
            out[position++] = (byte) (value >> i * Byte.SIZE);
        }
    }

    private void reserve(int bytes) {
        if (out.length - position < bytes) {
            out = Arrays.copyOf(out, 2 * out.length + bytes);
        }
    }

    private static void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw new NbtException(Nbt.TOO_DEEP);
        }
    }
}

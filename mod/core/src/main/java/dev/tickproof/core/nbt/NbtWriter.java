package dev.tickproof.core.nbt;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes one binary document. Unlike {@code DataOutputStream}, it keeps the exact bits of a NaN. */
final class NbtWriter {
    private static final int MAX_STRING_BYTES = 0xFFFF;

    private ByteBuffer out = ByteBuffer.allocate(2048);

    byte[] document(CompoundTag root) {
        type(TagType.COMPOUND);
        string("");
        compound(root, 1);
        return Arrays.copyOf(out.array(), out.position());
    }

    private void payload(TagType type, Tag tag, int depth) {
        switch (type) {
            case BYTE -> room(Byte.BYTES).put(((Tag.ByteTag) tag).value());
            case SHORT -> room(Short.BYTES).putShort(((Tag.ShortTag) tag).value());
            case INT -> room(Integer.BYTES).putInt(((Tag.IntTag) tag).value());
            case LONG -> room(Long.BYTES).putLong(((Tag.LongTag) tag).value());
            case FLOAT -> room(Float.BYTES).putFloat(((Tag.FloatTag) tag).value());
            case DOUBLE -> room(Double.BYTES).putDouble(((Tag.DoubleTag) tag).value());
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
        for (Map.Entry<String, Tag> entry : compound.entries().entrySet()) {
            TagType type = TagType.of(entry.getValue());
            type(type);
            string(entry.getKey());
            payload(type, entry.getValue(), depth);
        }
        type(TagType.END);
    }

    private void list(List<Tag> values, int depth) {
        checkDepth(depth);
        TagType type = elementType(values);
        type(type);
        room(Integer.BYTES).putInt(values.size());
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
        room(Integer.BYTES + values.length).putInt(values.length).put(values);
    }

    private void ints(int[] values) {
        room(Integer.BYTES).putInt(values.length);
        for (int value : values) {
            room(Integer.BYTES).putInt(value);
        }
    }

    private void longs(long[] values) {
        room(Integer.BYTES).putInt(values.length);
        for (long value : values) {
            room(Long.BYTES).putLong(value);
        }
    }

    /** Modified UTF-8: NUL takes two bytes, and each half of a surrogate pair three. */
    private void string(String text) {
        int start = room(Short.BYTES + 3 * text.length()).position();
        out.putShort((short) 0);
        for (int i = asciiPrefix(text); i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0 && c < 0x80) {
                out.put((byte) c);
            } else if (c < 0x800) {
                out.put((byte) (0xC0 | c >> 6)).put(continuation(c));
            } else {
                out.put((byte) (0xE0 | c >> 12)).put(continuation(c >> 6)).put(continuation(c));
            }
        }
        int length = out.position() - start - Short.BYTES;
        if (length > MAX_STRING_BYTES) {
            throw new NbtException("A string of " + length + " bytes is over the limit of " + MAX_STRING_BYTES);
        }
        out.putShort(start, (short) length);
    }

    /** Writes as much as is plain ASCII, which is usually all, past the buffer's checks. Returns its length. */
    private int asciiPrefix(String text) {
        byte[] bytes = out.array();
        int start = out.position();
        int length = 0;
        while (length < text.length() && text.charAt(length) > 0 && text.charAt(length) < 0x80) {
            bytes[start + length] = (byte) text.charAt(length);
            length++;
        }
        out.position(start + length);
        return length;
    }

    private static byte continuation(int bits) {
        return (byte) (0x80 | bits & 0x3F);
    }

    private void type(TagType type) {
        room(Byte.BYTES).put((byte) type.ordinal());
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * out.capacity() + bytes).put(out.flip());
        }
        return out;
    }

    private static void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw new NbtException(Nbt.TOO_DEEP);
        }
    }
}

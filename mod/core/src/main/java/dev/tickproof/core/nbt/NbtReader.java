package dev.tickproof.core.nbt;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads one binary document. Every length is checked against the remaining bytes before memory is allocated. */
final class NbtReader {
    private static final TagType[] TYPES = TagType.values();
    private static final int MAX_RESERVED_ELEMENTS = 64;

    private final byte[] bytes;
    private int position;

    NbtReader(byte[] bytes) {
        this.bytes = bytes;
    }

    CompoundTag document(int depth) {
        if (type() != TagType.COMPOUND) {
            throw error("The root tag is not a compound");
        }
        string(); // The root's name, which the game ignores too.
        CompoundTag root = compound(depth);
        if (position < bytes.length) {
            throw error("Unexpected bytes after the root tag");
        }
        return root;
    }

    private Tag payload(TagType type, int depth) {
        return switch (type) {
            case END -> throw error("A list with elements has no element type");
            case BYTE -> new Tag.ByteTag(bytes[take(Byte.BYTES)]);
            case SHORT -> new Tag.ShortTag((short) unsignedShort());
            case INT -> new Tag.IntTag(integer());
            case LONG -> new Tag.LongTag(longInteger());
            case FLOAT -> new Tag.FloatTag(Float.intBitsToFloat(integer()));
            case DOUBLE -> new Tag.DoubleTag(Double.longBitsToDouble(longInteger()));
            case STRING -> new Tag.StringTag(string());
            case LIST -> list(depth + 1);
            case COMPOUND -> compound(depth + 1);
            case BYTE_ARRAY -> byteArray();
            case INT_ARRAY -> intArray();
            case LONG_ARRAY -> longArray();
        };
    }

    private CompoundTag compound(int depth) {
        checkDepth(depth);
        CompoundTag compound = new CompoundTag();
        for (TagType type = type(); type != TagType.END; type = type()) {
            compound.put(string(), payload(type, depth));
        }
        return compound;
    }

    private ListTag list(int depth) {
        checkDepth(depth);
        TagType type = type();
        int length = length(1);
        List<Tag> values = new ArrayList<>(Math.min(length, MAX_RESERVED_ELEMENTS));
        for (int i = 0; i < length; i++) {
            Tag value = payload(type, depth);
            values.add(value instanceof CompoundTag box && Nbt.isWrapper(box) ? box.get("") : value);
        }
        return new ListTag(values);
    }

    private Tag byteArray() {
        int start = take(length(Byte.BYTES));
        return new Tag.ByteArrayTag(Arrays.copyOfRange(bytes, start, position));
    }

    private Tag intArray() {
        int[] values = new int[length(Integer.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = integer();
        }
        return new Tag.IntArrayTag(values);
    }

    private Tag longArray() {
        long[] values = new long[length(Long.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = longInteger();
        }
        return new Tag.LongArrayTag(values);
    }

    private String string() {
        int length = unsignedShort();
        int start = take(length);
        for (int i = start; i < start + length; i++) {
            if (bytes[i] < 0) {
                return modifiedUtf8(start - Short.BYTES, length + Short.BYTES);
            }
        }
        return new String(bytes, start, length, StandardCharsets.US_ASCII);
    }

    private String modifiedUtf8(int start, int length) {
        try {
            return new DataInputStream(new ByteArrayInputStream(bytes, start, length)).readUTF();
        } catch (IOException _) {
            throw error("A string is not modified UTF-8");
        }
    }

    private TagType type() {
        int id = Byte.toUnsignedInt(bytes[take(Byte.BYTES)]);
        if (id >= TYPES.length) {
            throw error("Unknown tag type " + id);
        }
        return TYPES[id];
    }

    private int length(int bytesPerElement) {
        int length = integer();
        if (length < 0 || length > (bytes.length - position) / bytesPerElement) {
            throw error("A length of " + length + " does not fit the " + (bytes.length - position) + " bytes left");
        }
        return length;
    }

    private int unsignedShort() {
        int start = take(Short.BYTES);
        return (bytes[start] & 0xFF) << Byte.SIZE | bytes[start + 1] & 0xFF;
    }

    private int integer() {
        return unsignedShort() << Short.SIZE | unsignedShort();
    }

    private long longInteger() {
        return (long) integer() << Integer.SIZE | Integer.toUnsignedLong(integer());
    }

    /** Skips {@code count} bytes, and returns the offset of the first. */
    private int take(int count) {
        if (count > bytes.length - position) {
            throw error("The data is cut short");
        }
        position += count;
        return position - count;
    }

    private void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw error(Nbt.TOO_DEEP);
        }
    }

    private NbtException error(String problem) {
        return new NbtException(problem + " at byte " + position);
    }
}

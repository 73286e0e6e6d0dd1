package dev.tickproof.core.nbt;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Reads one binary document, believing no length that the remaining bytes could not hold. */
final class NbtReader {
    private static final TagType[] TYPES = TagType.values();
    private static final int MAX_RESERVED_ELEMENTS = 64;

    private final byte[] bytes;
    private int position;

    NbtReader(byte[] bytes) {
        this.bytes = bytes;
    }

    CompoundTag document(int depth) {
        enterRoot();
        CompoundTag root = compound(depth);
        if (position < bytes.length) {
            throw error("Unexpected bytes after the root tag");
        }
        return root;
    }

    /** The root's values under these keys. The others are passed over unread. */
    CompoundTag pick(Set<String> keys) {
        enterRoot();
        CompoundTag picked = new CompoundTag();
        for (TagType type = type(); type != TagType.END; type = type()) {
            String key = string();
            if (keys.contains(key)) {
                picked.put(key, payload(type, 1));
            } else {
                skip(type, 1);
            }
        }
        return picked;
    }

    void enterRoot() {
        if (type() != TagType.COMPOUND) {
            throw error("The root tag is not a compound");
        }
        string();
    }

    int position() {
        return position;
    }

    void moveTo(int offset) {
        position = offset;
    }

    void skip(TagType type, int depth) {
        if (type.width() > 0) {
            take(type.width());
        } else if (type == TagType.STRING) {
            take(unsignedShort());
        } else {
            skipNested(type, depth + 1);
        }
    }

    private void skipNested(TagType type, int depth) {
        if (type == TagType.COMPOUND) {
            checkDepth(depth);
            for (TagType entry = type(); entry != TagType.END; entry = type()) {
                take(unsignedShort());
                skip(entry, depth);
            }
        } else if (type == TagType.LIST) {
            checkDepth(depth);
            TagType element = type();
            for (int left = length(1); left > 0; left--) {
                skip(element, depth);
            }
        } else {
            payload(type, depth);
        }
    }

    Tag payload(TagType type, int depth) {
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
        String recent = RecentStrings.find(bytes, start, length);
        if (recent != null) {
            return recent;
        }
        for (int i = start; i < start + length; i++) {
            if (bytes[i] < 0) {
                return modifiedUtf8(start - Short.BYTES, length + Short.BYTES);
            }
        }
        return RecentStrings.remember(bytes, start, length);
    }

    private String modifiedUtf8(int start, int length) {
        try {
            return new DataInputStream(new ByteArrayInputStream(bytes, start, length)).readUTF();
        } catch (IOException _) {
            throw error("A string is not modified UTF-8");
        }
    }

    TagType type() {
        int id = Byte.toUnsignedInt(bytes[take(Byte.BYTES)]);
        if (id >= TYPES.length) {
            throw error("Unknown tag type " + id);
        }
        return TYPES[id];
    }

    int length(int bytesPerElement) {
        int length = integer();
        if (length < 0 || length > (bytes.length - position) / bytesPerElement) {
            throw error("A length of " + length + " does not fit the " + (bytes.length - position) + " bytes left");
        }
        return length;
    }

    int unsignedShort() {
        int start = take(Short.BYTES);
        return (bytes[start] & 0xFF) << Byte.SIZE | bytes[start + 1] & 0xFF;
    }

    int integer() {
        return unsignedShort() << Short.SIZE | unsignedShort();
    }

    private long longInteger() {
        return (long) integer() << Integer.SIZE | Integer.toUnsignedLong(integer());
    }

    /** Moves past so many bytes, and returns where they begin. */
    int take(int count) {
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

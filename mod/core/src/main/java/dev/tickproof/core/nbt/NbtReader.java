package dev.tickproof.core.nbt;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads one binary document, believing no length that the remaining bytes could not hold. */
final class NbtReader {
    private static final TagType[] TYPES = TagType.values();
    private static final int MAX_RESERVED_ELEMENTS = 64;

    private final ByteBuffer in;

    NbtReader(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
    }

    CompoundTag document() {
        try {
            if (type() != TagType.COMPOUND) {
                throw error("The root tag is not a compound");
            }
            string();
            CompoundTag root = compound(1);
            if (in.hasRemaining()) {
                throw error("Unexpected bytes after the root tag");
            }
            return root;
        } catch (BufferUnderflowException _) {
            throw error("The data is cut short");
        }
    }

    private Tag payload(TagType type, int depth) {
        return switch (type) {
            case END -> throw error("A list with elements has no element type");
            case BYTE -> new Tag.ByteTag(in.get());
            case SHORT -> new Tag.ShortTag(in.getShort());
            case INT -> new Tag.IntTag(in.getInt());
            case LONG -> new Tag.LongTag(in.getLong());
            case FLOAT -> new Tag.FloatTag(in.getFloat());
            case DOUBLE -> new Tag.DoubleTag(in.getDouble());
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
        byte[] values = new byte[length(Byte.BYTES)];
        in.get(values);
        return new Tag.ByteArrayTag(values);
    }

    private Tag intArray() {
        int[] values = new int[length(Integer.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getInt();
        }
        return new Tag.IntArrayTag(values);
    }

    private Tag longArray() {
        long[] values = new long[length(Long.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getLong();
        }
        return new Tag.LongArrayTag(values);
    }

    private String string() {
        int length = Short.toUnsignedInt(in.getShort());
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = in.array();
        int start = in.position();
        in.position(start + length);
        for (int i = start; i < start + length; i++) {
            if (bytes[i] < 0) {
                return modifiedUtf8(start - Short.BYTES, length + Short.BYTES);
            }
        }
        return new String(bytes, start, length, StandardCharsets.ISO_8859_1);
    }

    private String modifiedUtf8(int start, int length) {
        try {
            return new DataInputStream(new ByteArrayInputStream(in.array(), start, length)).readUTF();
        } catch (IOException _) {
            throw error("A string is not modified UTF-8");
        }
    }

    private TagType type() {
        int id = Byte.toUnsignedInt(in.get());
        if (id >= TYPES.length) {
            throw error("Unknown tag type " + id);
        }
        return TYPES[id];
    }

    private int length(int bytesPerElement) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining() / bytesPerElement) {
            throw error("A length of " + length + " does not fit the " + in.remaining() + " bytes left");
        }
        return length;
    }

    private void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw error(Nbt.TOO_DEEP);
        }
    }

    private NbtException error(String problem) {
        return new NbtException(problem + " at byte " + in.position());
    }
}

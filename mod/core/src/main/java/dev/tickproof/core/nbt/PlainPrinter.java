package dev.tickproof.core.nbt;

import static dev.tickproof.core.nbt.PlainSnbt.require;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The half of {@link PlainSnbt} that prints. */
final class PlainPrinter {
    /** Entries are sorted by insertion, which is quadratic. */
    private static final int MAX_ENTRIES = 256;

    private static final int KEY_OFFSET = 3;

    private final byte[] nbt;
    private final boolean inJson;
    private final NbtReader in;
    /** Where the entries of each open compound begin, in the order of their keys. */
    private int[] entries = new int[32];

    private int entryCount;
    private byte[] out;
    private int length;

    PlainPrinter(byte[] nbt, boolean inJson) {
        this.inJson = inJson;
        this.nbt = nbt;
        in = new NbtReader(nbt);
    }

    byte[] print(byte[] before, byte[] after) {
        out = new byte[before.length + nbt.length * 3 / 2];
        copy(before, 0, before.length);
        in.enterRoot();
        compound(1);
        require(in.position() == nbt.length);
        copy(after, 0, after.length);
        return Arrays.copyOf(out, length);
    }

    private void value(TagType type, int depth) {
        switch (type) {
            case COMPOUND -> compound(depth + 1);
            case LIST -> list(depth + 1);
            case STRING -> quoted(in.take(in.unsignedShort()), in.position());
            case INT -> integer(in.integer());
            case BYTE -> {
                integer(nbt[in.take(Byte.BYTES)]);
                put('b');
            }
            default -> ascii(Snbt.canonical(in.payload(type, depth)));
        }
    }

    private void compound(int depth) {
        require(depth <= PlainSnbt.MAX_DEPTH);
        int first = entryCount;
        for (TagType type = in.type(); type != TagType.END; type = in.type()) {
            int entry = in.position() - 1;
            in.take(in.unsignedShort());
            in.skip(type, depth);
            insert(entry, first);
        }
        int end = in.position();
        put('{');
        for (int i = first; i < entryCount; i++) {
            if (i > first) {
                put(',');
            }
            in.moveTo(entries[i]);
            TagType type = in.type();
            key(in.take(in.unsignedShort()), in.position());
            value(type, depth);
        }
        put('}');
        entryCount = first;
        in.moveTo(end);
    }

    private void insert(int entry, int first) {
        require(entryCount < MAX_ENTRIES);
        if (entryCount == entries.length) {
            entries = Arrays.copyOf(entries, MAX_ENTRIES);
        }
        int place = entryCount++;
        for (; place > first && comesBefore(entry, entries[place - 1]); place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
    }

    private boolean comesBefore(int entry, int other) {
        int keyLength = keyLength(entry);
        int otherLength = keyLength(other);
        for (int i = KEY_OFFSET; i < KEY_OFFSET + Math.min(keyLength, otherLength); i++) {
            if (nbt[entry + i] != nbt[other + i]) {
                return nbt[entry + i] < nbt[other + i];
            }
        }
        require(keyLength != otherLength);
        return keyLength < otherLength;
    }

    private int keyLength(int entry) {
        return (nbt[entry + 1] & 0xFF) << Byte.SIZE | nbt[entry + 2] & 0xFF;
    }

    private void list(int depth) {
        require(depth <= PlainSnbt.MAX_DEPTH);
        TagType type = in.type();
        int count = in.length(1);
        put('[');
        for (int i = 0; i < count; i++) {
            if (i > 0) {
                put(',');
            }
            value(type, depth);
        }
        put(']');
    }

    private void key(int start, int end) {
        require(end > start);
        if (PlainSnbt.endOfWord(nbt, start, end) == end) {
            copy(nbt, start, end);
        } else {
            quoted(start, end);
        }
        put(':');
    }

    private void quoted(int start, int end) {
        require(PlainSnbt.endOfText(nbt, start, end) == end);
        quote();
        copy(nbt, start, end);
        quote();
    }

    private void quote() {
        if (inJson) {
            put('\\');
        }
        put('"');
    }

    /** Slots and counts have one or two digits. */
    private void integer(int value) {
        if (value < 0 || value > 99) {
            ascii(Integer.toString(value));
            return;
        }
        if (value > 9) {
            put('0' + value / 10);
        }
        put('0' + value % 10);
    }

    private void ascii(String text) {
        copy(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    }

    private void put(int character) {
        if (length == out.length) {
            grow(1);
        }
        out[length++] = (byte) character;
    }

    private void copy(byte[] source, int start, int end) {
        if (end - start > out.length - length) {
            grow(end - start);
        }
        System.arraycopy(source, start, out, length, end - start);
        length += end - start;
    }

    private void grow(int more) {
        out = Arrays.copyOf(out, 2 * out.length + more);
    }
}

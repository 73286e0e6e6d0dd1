package dev.tickproof.core.nbt;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Short ASCII strings that were read lately. Keys and ids repeat, and a known one needs no new copy or hash code. */
final class RecentStrings {
    private static final int MAX_LENGTH = 64;
    private static final int SLOT_BITS = 13;

    /** Its fields are final, so threads may share the table without a lock. */
    private record Entry(byte[] bytes, String text) {}

    private static final Entry[] TABLE = new Entry[1 << SLOT_BITS];

    private RecentStrings() {}

    /** Null if it is not known. */
    static String find(byte[] bytes, int start, int length) {
        Entry entry = length == 0 ? null : TABLE[slot(bytes, start, length)];
        return entry != null && Arrays.equals(entry.bytes, 0, entry.bytes.length, bytes, start, start + length)
                ? entry.text
                : null;
    }

    static String remember(byte[] ascii, int start, int length) {
        String text = new String(ascii, start, length, StandardCharsets.ISO_8859_1);
        if (length > 0 && length <= MAX_LENGTH) {
            TABLE[slot(ascii, start, length)] = new Entry(Arrays.copyOfRange(ascii, start, start + length), text);
        }
        return text;
    }

    /** From a few bytes only, most of them past an id's namespace. */
    private static int slot(byte[] bytes, int start, int length) {
        int last = start + length - 1;
        int sample = bytes[last] << 24
                | bytes[last - length / 4] << 16
                | bytes[last - length / 2] << 8
                | bytes[start + Math.min("minecraft:".length(), length - 1)];
        return (sample + length) * 0x9E3779B9 >>> Integer.SIZE - SLOT_BITS;
    }
}

package dev.tickproof.core.nbt;

import java.util.Optional;

/**
 * A shortcut between binary NBT and canonical SNBT as it stands inside a JSON string, without building tags. It is
 * several times quicker, and declines all but plain data: printable ASCII with no quote or backslash in it, lists of one
 * type, and no empty key. What it gives is what {@link Nbt} and {@link Snbt} would.
 */
public final class PlainSnbt {
    static final int MAX_DEPTH = 32;

    /** Ends a conversion of data that is not plain. */
    static final class NotPlain extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotPlain() {
            super(null, null, false, false);
        }
    }

    private static final boolean[] TEXT = new boolean[256];
    private static final boolean[] WORD = new boolean[256];

    static {
        for (char c = ' '; c <= '~'; c++) {
            TEXT[c] = c != '"' && c != '\\';
            WORD[c] = Cursor.isWordCharacter(c);
        }
    }

    private PlainSnbt() {}

    /** The document's text between the two others. */
    public static Optional<byte[]> print(byte[] before, byte[] nbt, byte[] after) {
        try {
            return Optional.of(new PlainPrinter(nbt).print(before, after));
        } catch (NotPlain | NbtException _) {
            return Optional.empty();
        }
    }

    /** The document whose text fills this range. */
    public static Optional<byte[]> parse(byte[] json, int start, int end) {
        try {
            return Optional.of(new PlainParser(json, start, end).document());
        } catch (NotPlain | NumberFormatException _) {
            return Optional.empty();
        }
    }

    static void require(boolean plain) {
        if (!plain) {
            throw new NotPlain();
        }
    }

    /** Where the bytes that can stand in quotes as they are end. */
    static int endOfText(byte[] bytes, int start, int limit) {
        return endOf(TEXT, bytes, start, limit);
    }

    /** Where the bytes that need no quotes end. */
    static int endOfWord(byte[] bytes, int start, int limit) {
        return endOf(WORD, bytes, start, limit);
    }

    private static int endOf(boolean[] allowed, byte[] bytes, int start, int limit) {
        int end = start;
        while (end < limit && allowed[bytes[end] & 0xFF]) {
            end++;
        }
        return end;
    }
}

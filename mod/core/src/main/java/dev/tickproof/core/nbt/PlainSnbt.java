package dev.tickproof.core.nbt;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A shortcut between binary NBT and SNBT that builds no tags. It is several times quicker, and declines all but plain
 * data: printable ASCII with no quote or backslash in it, lists of one type, and no empty key. What it gives is what
 * {@link Nbt} and {@link Snbt} would.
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

    /** A document's canonical text. */
    public static Optional<String> print(byte[] nbt) {
        return attempt(() -> new PlainPrinter(nbt, false).print(new byte[0], new byte[0]))
                .map(text -> new String(text, StandardCharsets.ISO_8859_1));
    }

    /** The same as it stands inside a JSON string, with what goes before and after it. */
    public static Optional<byte[]> printInJson(byte[] before, byte[] nbt, byte[] after) {
        return attempt(() -> new PlainPrinter(nbt, true).print(before, after));
    }

    /** The document of a text without spaces. */
    public static Optional<byte[]> parse(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        // UTF-8 has a question mark for half a surrogate pair.
        return text.indexOf('?') >= 0
                ? Optional.empty()
                : attempt(() -> new PlainParser(bytes, 0, bytes.length, false).document());
    }

    /** The same, of a text that fills this range of a JSON string. */
    public static Optional<byte[]> parseInJson(byte[] json, int start, int end) {
        return attempt(() -> new PlainParser(json, start, end, true).document());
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

    private static Optional<byte[]> attempt(Supplier<byte[]> conversion) {
        try {
            return Optional.of(conversion.get());
        } catch (NotPlain | NbtException | NumberFormatException _) {
            return Optional.empty();
        }
    }

    private static int endOf(boolean[] allowed, byte[] bytes, int start, int limit) {
        int end = start;
        while (end < limit && allowed[bytes[end] & 0xFF]) {
            end++;
        }
        return end;
    }
}

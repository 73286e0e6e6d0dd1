package dev.tickproof.core.json;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** ASCII text under construction. Unlike a {@code StringBuilder}, it is hashed and written without being encoded. */
public final class AsciiBuffer {
    private static final int MAX_KEPT_BYTES = 1 << 16;

    private byte[] bytes;
    private int length;

    public AsciiBuffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** Empties it, and gives back the room that one long text took. */
    public AsciiBuffer clear() {
        if (bytes.length > MAX_KEPT_BYTES) {
            bytes = new byte[MAX_KEPT_BYTES];
        }
        length = 0;
        return this;
    }

    public AsciiBuffer append(char ascii) {
        reserve(1);
        bytes[length++] = (byte) ascii;
        return this;
    }

    @SuppressWarnings("deprecation") // This getBytes keeps each character's low byte, which is right for ASCII.
    public AsciiBuffer append(String ascii) {
        reserve(ascii.length());
        ascii.getBytes(0, ascii.length(), bytes, length);
        length += ascii.length();
        return this;
    }

    public AsciiBuffer append(long number) {
        return append(Long.toString(number));
    }

    /** Appends text from an index for as long as JSON needs no escape, and returns the index that it reached. */
    int appendPlain(String text, int from) {
        int end = text.length();
        reserve(end - from);
        byte[] out = bytes;
        int shift = length - from;
        int i = from;
        for (; i < end; i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                break;
            }
            out[shift + i] = (byte) c;
        }
        length = shift + i;
        return i;
    }

    public int length() {
        return length;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
        }
    }
}

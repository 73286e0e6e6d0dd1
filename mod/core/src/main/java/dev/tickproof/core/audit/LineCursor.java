package dev.tickproof.core.audit;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads lines from a byte offset, one character per byte. A last line that has no line feed is kept apart. */
final class LineCursor {
    private static final int FIRST_READ_BYTES = 4096;
    private static final int STEADY_READ_BYTES = 1 << 16;

    private final RandomAccessFile file;
    private byte[] buffer = new byte[0];
    private int start;
    private int end;
    private long position;

    LineCursor(RandomAccessFile file, long position) {
        this.file = file;
        this.position = position;
    }

    /** The offset of the next line. */
    long position() {
        return position;
    }

    /** The next whole line without its LF, or null if there is none. */
    String next() throws IOException {
        for (int length = 0; start + length < end || fill(); length++) {
            if (buffer[start + length] == '\n') {
                String line = new String(buffer, start, length, StandardCharsets.ISO_8859_1);
                start += length + 1;
                position += length + 1;
                return line;
            }
        }
        return null;
    }

    /** Returns the bytes after the last line feed. Valid once {@link #next} has returned null. */
    byte[] unfinished() {
        return Arrays.copyOfRange(buffer, start, end);
    }

    private boolean fill() throws IOException {
        int kept = end - start;
        boolean grow = buffer.length < STEADY_READ_BYTES || kept == buffer.length;
        byte[] target = grow ? new byte[Math.max(FIRST_READ_BYTES, buffer.length * 2)] : buffer;
        System.arraycopy(buffer, start, target, 0, kept);
        buffer = target;
        start = 0;
        file.seek(position + kept);
        end = kept + Math.max(0, file.read(buffer, kept, buffer.length - kept));
        return end > kept;
    }
}

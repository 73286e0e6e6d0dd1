package dev.tickproof.core.audit;

import dev.tickproof.core.json.Sha256;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Appends lines to one segment of the log. It uses streams, because an interrupt would close a channel. */
final class LogWriter implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileOutputStream file;
    private final OutputStream buffer;
    private long size;

    LogWriter(Path path) throws IOException {
        file = new FileOutputStream(path.toFile(), true);
        buffer = new BufferedOutputStream(file, BUFFER_BYTES);
        size = path.toFile().length();
    }

    /** The segment's bytes, buffered ones included. */
    long size() {
        return size;
    }

    /** Buffers a line, and returns its hash. */
    String append(String line) throws IOException {
        byte[] bytes = line.getBytes(StandardCharsets.ISO_8859_1);
        buffer.write(bytes);
        buffer.write('\n');
        size += bytes.length + 1;
        return Sha256.hex(bytes);
    }

    /** Hands the lines to the operating system, so that they survive a crash of this process. */
    void flush() throws IOException {
        buffer.flush();
    }

    /** Waits until the lines are on disk, so that they survive a power cut. */
    void sync() throws IOException {
        flush();
        file.getFD().sync();
    }

    /** Discards what is not flushed: after a failed write, a second try could store some bytes twice. */
    @Override
    public void close() throws IOException {
        file.close();
    }
}

package dev.tickproof.core.audit;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Appends lines to one session's file. It uses streams, since an interrupt would close a channel. */
final class LogWriter implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final FileOutputStream file;
    private final OutputStream buffer;

    LogWriter(Path path) throws IOException {
        file = new FileOutputStream(path.toFile(), true);
        buffer = new BufferedOutputStream(file, BUFFER_BYTES);
    }

    void write(byte[] line) throws IOException {
        buffer.write(line);
        buffer.write('\n');
    }

    /** Hands the lines to the operating system, so that they outlive this process. */
    void flush() throws IOException {
        buffer.flush();
    }

    /** Waits for the disk, so that they outlive the machine's power. */
    void sync() throws IOException {
        flush();
        file.getFD().sync();
    }

    /** Drops what is not flushed: after a failed write, a second try could store some bytes twice. */
    @Override
    public void close() throws IOException {
        file.close();
    }
}

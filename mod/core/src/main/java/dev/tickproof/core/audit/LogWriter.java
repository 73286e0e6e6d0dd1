package dev.tickproof.core.audit;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Chains lines and appends them to one session's file. It uses streams, since an interrupt would close a channel.
 *
 * <p>Printing, hashing and writing are most of what an event costs, so a helper thread does them for each full batch
 * while the game fills the next. The few lines of a short call never leave the server thread. An error of the helper's
 * is thrown by the next method that waits for it.
 */
final class LogWriter implements Closeable {
    private static final int BATCH_BYTES = 16 << 10;
    private static final int BUFFER_BYTES = 64 << 10;
    /** The game waits for the helper once this many batches are with it, which bounds their memory. */
    private static final int MAX_BATCHES_AHEAD = 32;

    private final FileOutputStream file;
    private final OutputStream buffer;
    private final ExecutorService helper = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("tickproof-log").daemon().factory());
    private final AtomicInteger batchesAhead = new AtomicInteger();
    private CompletableFuture<Void> helping = CompletableFuture.completedFuture(null);
    private List<Line> batch = new ArrayList<>();
    private int batchBytes;
    private String head;

    /** {@code head} is the hash of the file's last line. */
    LogWriter(Path path, String head) throws IOException {
        file = new FileOutputStream(path.toFile(), true);
        buffer = new BufferedOutputStream(file, BUFFER_BYTES);
        this.head = head;
    }

    void add(Line line) throws IOException {
        batch.add(line);
        batchBytes += line.length();
        if (batchBytes >= BATCH_BYTES) {
            if (batchesAhead.getAndIncrement() >= MAX_BATCHES_AHEAD) {
                awaitHelper();
            }
            List<Line> full = takeBatch();
            helping = helping.thenRunAsync(() -> help(full), helper);
        }
    }

    /** Whether the helper has more to do than one batch, and should be spared what others can do. */
    boolean isBehind() {
        return batchesAhead.get() > 1;
    }

    /** Chains every line so far, and returns the hash of the last. */
    String settle() throws IOException {
        awaitHelper();
        if (!batch.isEmpty()) {
            chain(takeBatch());
        }
        return head;
    }

    /** Hands the lines to the operating system, so that they outlive this process. */
    void flush() throws IOException {
        settle();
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
        helper.shutdown();
        file.close();
    }

    private List<Line> takeBatch() {
        List<Line> taken = batch;
        batch = new ArrayList<>();
        batchBytes = 0;
        return taken;
    }

    private void help(List<Line> lines) {
        try {
            chain(lines);
            buffer.flush();
            batchesAhead.decrementAndGet();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitHelper() throws IOException {
        try {
            helping.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException failure ? failure.getCause() : new IOException(e);
        }
    }

    private void chain(List<Line> lines) throws IOException {
        for (Line line : lines) {
            head = line.chain(head);
            buffer.write(line.bytes());
            buffer.write('\n');
        }
    }
}

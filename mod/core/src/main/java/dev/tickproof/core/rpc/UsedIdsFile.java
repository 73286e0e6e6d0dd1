package dev.tickproof.core.rpc;

import dev.tickproof.core.state.AtomicFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * {@code tickproof/used-ids.bin}: the call ids up to some event, so that a start need not read the log before it. The
 * file is a row of 64-bit numbers: the version, that event's {@code seq}, the tables, and a CRC-32 of all these.
 */
record UsedIdsFile(Path path) {
    private static final long VERSION = 1;
    private static final int FRAME_BYTES = 3 * Long.BYTES;

    void write(UsedIds ids, long seq) throws IOException {
        long[] tables = ids.forLaterSession();
        byte[] bytes = new byte[FRAME_BYTES + tables.length * Long.BYTES];
        LongBuffer numbers = ByteBuffer.wrap(bytes).asLongBuffer();
        numbers.put(VERSION).put(seq).put(tables);
        numbers.put(checksum(bytes));
        AtomicFiles.writeDurable(path, bytes);
    }

    /** Fills {@code ids}, and returns the {@code seq} up to which they are complete: 0 if there is no file. */
    long readInto(UsedIds ids) throws IOException {
        if (!Files.exists(path)) {
            return 0;
        }
        byte[] bytes = Files.readAllBytes(path);
        LongBuffer numbers = ByteBuffer.wrap(bytes).asLongBuffer();
        int last = numbers.limit() - 1;
        if (bytes.length < FRAME_BYTES || numbers.get() != VERSION || numbers.get(last) != checksum(bytes)) {
            throw new IOException(path + " is damaged, or a newer Tickproof wrote it. Delete it, and the call ids are"
                    + " read from what is left of the audit log.");
        }
        long seq = numbers.get();
        ids.restore(numbers.limit(last));
        return seq;
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, bytes.length - Long.BYTES);
        return crc.getValue();
    }
}

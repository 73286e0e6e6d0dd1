package dev.tickproof.core.snapshot;

import dev.tickproof.core.schema.Refusal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * The uploads and downloads of one token, which move in pieces. Unused files expire, and the least recently used are
 * dropped when there are too many.
 */
final class Transfers {
    static final int PIECE_BYTES = 768 << 10;
    static final int MAX_BYTES = 64 << 20;
    static final int MAX_FILES = 16;
    static final Duration LIFETIME = Duration.ofMinutes(5);

    private static final class Transfer {
        private final List<byte[]> pieces = new ArrayList<>();
        private int size;
        private Instant used;
    }

    private final InstantSource clock;
    private final SequencedMap<String, Transfer> files = new LinkedHashMap<>();

    Transfers(InstantSource clock) {
        this.clock = clock;
    }

    /** Adds a piece, and returns the size so far. One at offset 0 begins the file. */
    int put(String name, int offset, byte[] piece) {
        Transfer file = offset == 0 ? new Transfer() : find(name);
        if (offset != file.size) {
            throw Refusal.badArgument(
                    "The transfer has " + file.size + " bytes, not " + offset + ".", "Send the pieces in order.");
        }
        if (offset + piece.length > MAX_BYTES) {
            files.remove(name);
            throw Refusal.badArgument(
                    "A transfer holds at most " + (MAX_BYTES >> 20) + " MiB, compressed.",
                    "Take the snapshot in several boxes.");
        }
        if (piece.length > 0) {
            file.pieces.add(piece);
        }
        file.size += piece.length;
        keep(name, file);
        return file.size;
    }

    /** Returns the piece at an offset. Reading the last piece drops the file. */
    byte[] get(String name, int offset) {
        Transfer file = find(name);
        if (offset >= file.size) {
            throw Refusal.badArgument("The transfer has only " + file.size + " bytes.", "Pass a smaller offset.");
        }
        int end = Math.min(file.size, offset + PIECE_BYTES);
        if (end == file.size) {
            files.remove(name);
        } else {
            keep(name, file);
        }
        return Arrays.copyOfRange(joined(file), offset, end);
    }

    /** Returns the whole file, and drops it. */
    byte[] take(String name) {
        Transfer file = find(name);
        files.remove(name);
        return joined(file);
    }

    void expire() {
        Instant oldest = clock.instant().minus(LIFETIME);
        files.values().removeIf(file -> !file.used.isAfter(oldest));
    }

    private void keep(String name, Transfer file) {
        file.used = clock.instant();
        files.putLast(name, file);
        while (files.size() > MAX_FILES
                || files.values().stream().mapToLong(each -> each.size).sum() > MAX_BYTES) {
            files.pollFirstEntry();
        }
    }

    private Transfer find(String name) {
        expire();
        return Optional.ofNullable(files.get(name))
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "This token has no such transfer: it is finished, has expired or has made room for others.",
                        "Begin it again."));
    }

    private static byte[] joined(Transfer file) {
        if (file.pieces.size() != 1) {
            ByteBuffer whole = ByteBuffer.allocate(file.size);
            file.pieces.forEach(whole::put);
            file.pieces.clear();
            file.pieces.add(whole.array());
        }
        return file.pieces.getFirst();
    }
}

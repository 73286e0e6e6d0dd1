package dev.tickproof.core.snapshot;

import dev.tickproof.core.json.Sha256;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Hashes a snapshot file, and compresses it for transfer. */
final class Packer {
    private static final int BUFFER_BYTES = 1 << 16;

    /** The compressed bytes, and the hash of the uncompressed file. */
    record Packed(byte[] bytes, String sha256) {}

    private final MessageDigest digest = Sha256.newDigest();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final OutputStream zlib =
            new BufferedOutputStream(new DeflaterOutputStream(packed, deflater, BUFFER_BYTES), BUFFER_BYTES);
    private long size;

    void add(List<byte[]> lines) {
        size += lines.stream().mapToLong(line -> line.length).sum();
        Lines.requireSize(size);
        try {
            for (byte[] line : lines) {
                digest.update(line);
                zlib.write(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Packed finish() {
        try (deflater) {
            zlib.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Packed(packed.toByteArray(), Sha256.finish(digest));
    }
}

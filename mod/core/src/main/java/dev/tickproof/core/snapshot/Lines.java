package dev.tickproof.core.snapshot;

import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.schema.Refusal;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A file's lines, each ended by LF: their hash, and the zlib stream in which they travel. */
final class Lines {
    /** A snapshot is held several times over while it is worked on. */
    private static final long MAX_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 6);

    private static final int BUFFER_BYTES = 1 << 16;

    private Lines() {}

    static String sha256(List<String> lines) {
        MessageDigest digest = Sha256.newDigest();
        for (String line : lines) {
            digest.update(line.getBytes(StandardCharsets.UTF_8));
            digest.update((byte) '\n');
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static byte[] pack(List<String> lines) {
        requireSize(lines.stream().mapToLong(line -> line.length() + 1L).sum());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED);
                OutputStream out = new BufferedOutputStream(
                        new DeflaterOutputStream(packed, deflater, BUFFER_BYTES), BUFFER_BYTES)) {
            for (String line : lines) {
                out.write(line.getBytes(StandardCharsets.UTF_8));
                out.write('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static List<String> unpack(byte[] packed) {
        List<String> lines = new ArrayList<>();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_BYTES];
        long size = 0;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                size += read;
                requireSize(size);
                split(buffer, read, line, lines);
            }
        } catch (IOException e) {
            throw Refusal.badArgument("The upload is no whole zlib stream.", "Send all of it with transfer.put.");
        }
        if (line.size() > 0) {
            lines.add(line.toString(StandardCharsets.UTF_8));
        }
        return lines;
    }

    /** Adds the lines that end in the buffer, and keeps the beginning of the next in {@code line}. */
    private static void split(byte[] buffer, int length, ByteArrayOutputStream line, List<String> lines) {
        String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            line.write(buffer, start, end - start);
            lines.add(line.toString(StandardCharsets.UTF_8));
            line.reset();
            start = end + 1;
        }
        line.write(buffer, start, length - start);
    }

    private static void requireSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw Refusal.badArgument(
                    "The snapshot is larger than this server's limit of " + (MAX_BYTES >> 20) + " MiB.",
                    "Take it in several boxes. The limit is a sixth of the server's memory, up to 256 MiB.");
        }
    }
}

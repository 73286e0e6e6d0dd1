package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.schema.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** A file's lines, each held as its bytes with the LF that ends it. */
final class Lines {
    /** A sixth of the heap at most, because several copies of a snapshot are in memory while it is processed. */
    private static final long MAX_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 6);

    private static final int BUFFER_BYTES = 1 << 16;

    private Lines() {}

    static byte[] of(JsonObject fields) {
        return of(JsonText.compact(fields));
    }

    static byte[] of(String text) {
        return (text + '\n').getBytes(StandardCharsets.UTF_8);
    }

    static String sha256(List<byte[]> lines) {
        MessageDigest digest = Sha256.newDigest();
        lines.forEach(digest::update);
        return Sha256.finish(digest);
    }

    /** Decompresses an uploaded zlib stream, and splits it into lines. */
    static List<byte[]> unpack(byte[] packed) {
        List<byte[]> lines = new ArrayList<>();
        ByteArrayOutputStream begun = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_BYTES];
        long size = 0;
        try (Inflater inflater = new Inflater();
                InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed), inflater, BUFFER_BYTES)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                size += read;
                requireSize(size);
                split(buffer, read, begun, lines);
            }
        } catch (IOException e) {
            throw Refusal.badArgument("The upload is no whole zlib stream.", "Send all of it with transfer.put.");
        }
        if (begun.size() > 0) {
            begun.write('\n');
            lines.add(begun.toByteArray());
        }
        return lines;
    }

    static void requireSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw Refusal.badArgument(
                    "The snapshot is larger than this server's limit of " + (MAX_BYTES >> 20) + " MiB.",
                    "Take it in several boxes. The limit is a sixth of the server's memory, up to 256 MiB.");
        }
    }

    /** Adds the lines that end in the buffer, and keeps the beginning of the next in {@code begun}. */
    private static void split(byte[] buffer, int length, ByteArrayOutputStream begun, List<byte[]> lines) {
        String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
        int start = 0;
        for (int end = text.indexOf('\n') + 1; end > 0; end = text.indexOf('\n', start) + 1) {
            if (begun.size() == 0) {
                lines.add(Arrays.copyOfRange(buffer, start, end));
            } else {
                begun.write(buffer, start, end - start);
                lines.add(begun.toByteArray());
                begun.reset();
            }
            start = end;
        }
        begun.write(buffer, start, length - start);
    }
}

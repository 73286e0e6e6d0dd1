package dev.tickproof.core.snapshot;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.nbt.PlainSnbt;
import dev.tickproof.core.schema.Args;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** A line's fields. Where the last is an {@code nbt} of plain data, that goes straight to and from binary. */
record NbtLine(Args fields, Optional<byte[]> plainNbt) {
    private static final String OPENING = ",\"nbt\":\"";
    private static final byte[] CLOSING = "\"}\n".getBytes(StandardCharsets.US_ASCII);
    /** The other fields are shorter than this in any line that a server wrote. */
    private static final int MAX_HEAD_BYTES = 512;

    /** Empty if the data is not plain. */
    static Optional<byte[]> print(JsonObject fields, byte[] nbt) {
        String closed = JsonText.compact(fields);
        String head = closed.substring(0, closed.length() - 1) + OPENING;
        return PlainSnbt.printInJson(head.getBytes(StandardCharsets.US_ASCII), nbt, CLOSING);
    }

    /** @throws JsonParseException if it is not JSON */
    static NbtLine parse(byte[] line) {
        int head = new String(line, 0, Math.min(line.length, MAX_HEAD_BYTES), StandardCharsets.ISO_8859_1)
                .indexOf(OPENING);
        int end = line.length - CLOSING.length;
        Optional<byte[]> nbt = head > 1 && Arrays.equals(line, end, line.length, CLOSING, 0, CLOSING.length)
                ? PlainSnbt.parseInJson(line, head + OPENING.length(), end)
                : Optional.empty();
        String json = nbt.isPresent()
                ? new String(line, 0, head, StandardCharsets.UTF_8) + "}"
                : new String(line, StandardCharsets.UTF_8);
        return new NbtLine(new Args(Json.parse(json).getAsJsonObject()), nbt);
    }

    Optional<byte[]> nbt() {
        return plainNbt.or(() -> text("nbt").map(snbt -> Args.nbt(snbt, "nbt")));
    }

    Optional<String> text(String name) {
        return fields.optional(name, Args::json)
                .filter(value -> !value.isJsonNull())
                .map(JsonElement::getAsString);
    }
}

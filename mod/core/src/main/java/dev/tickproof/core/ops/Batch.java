package dev.tickproof.core.ops;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Several operations under one receipt, with no tick between them. */
final class Batch {
    static final String NAME = "batch";

    // Each item is bounded, but 10,000 of them could fill the heap or trigger the game's 60 s watchdog.
    private static final long MAX_RESULT_CHARS = 32 << 20;
    private static final Duration MAX_TIME = Duration.ofSeconds(30);

    record Item(String op, Args args, Optional<String> label) {}

    private final Session session;
    private final Operations operations;

    Batch(Session session, Operations operations) {
        this.session = session;
        this.operations = operations;
    }

    /** Returns the names of a batch's operations. The arguments are not yet checked, so malformed items are skipped. */
    static Stream<String> namesIn(JsonObject params) {
        return params.get("calls") instanceof JsonArray calls
                ? calls.asList().stream()
                        .map(call -> call instanceof JsonObject item ? item.get("op") : null)
                        .filter(Json::isString)
                        .map(op -> op.getAsString())
                : Stream.empty();
    }

    JsonObject run(Call batch) {
        JsonArray results = new JsonArray();
        List<Item> items = new ArrayList<>();
        for (Args entry : batch.args().objects("calls")) {
            items.add(asItem("calls", items.size(), results, () -> validate(entry, batch)));
        }
        long deadline = deadline();
        long chars = 0;
        for (Item item : items) {
            long charsSoFar = chars;
            JsonObject result = asItem("calls", results.size(), results, () -> {
                requireWithinBounds(charsSoFar, deadline);
                return runItem(item, results.size(), batch);
            });
            results.add(result);
            chars += Json.roughLength(result);
        }
        return Json.object("results", results);
    }

    /** Returns the {@link System#nanoTime} at which items that start now must have given the game back. */
    static long deadline() {
        return System.nanoTime() + MAX_TIME.toNanos();
    }

    static void requireWithinBounds(long chars, long deadline) {
        if (chars > MAX_RESULT_CHARS || System.nanoTime() - deadline > 0) {
            throw new Refusal(
                    Refusal.Code.TIMEOUT,
                    "The call ends before this item: between two ticks it may run for " + MAX_TIME.toSeconds()
                            + " s and gather about " + (MAX_RESULT_CHARS >> 20) + " MiB of results.",
                    "Send the rest in smaller batches.");
        }
    }

    Item validate(Args entry, Call batch) {
        String op = entry.string("op");
        if (!session.catalog().get(op).batch()) {
            throw Refusal.badArgument(op + " cannot be part of a batch or a timeline.", "Call it by itself.");
        }
        if (!(entry.optional("args", Args::json).orElseGet(JsonObject::new) instanceof JsonObject params)) {
            throw Refusal.badArgument("args is not an object.", "Pass the arguments by name.");
        }
        return new Item(op, operations.validate(op, params, batch.grant()), entry.optional("label", Args::string));
    }

    JsonObject runItem(Item item, int index, Call batch) {
        JsonObject about = Json.object(
                "index", index, "op", item.op(), "writes", session.catalog().isWrite(item.op()));
        item.label().ifPresent(label -> about.addProperty("label", label));
        Link link = session.causes().logged(EventType.BATCH_ITEM, batch.link(), about);
        JsonObject value = operations.run(item.op(), new Call(item.args(), batch.grant(), batch.peer(), link));
        return Json.object(
                "op",
                item.op(),
                "first_seq",
                link.seq(),
                "last_seq",
                session.log().seq(),
                "value",
                value);
    }

    /** Names the item in whatever the body throws. {@code list} is the argument that holds the items. */
    static <T> T asItem(String list, int index, JsonArray resultsSoFar, Supplier<T> body) {
        try {
            return body.get();
        } catch (RuntimeException e) {
            throw Operations.refusalFor(e)
                    .within(list + "[" + index + "]", Json.object("index", index, "results", resultsSoFar));
        }
    }
}

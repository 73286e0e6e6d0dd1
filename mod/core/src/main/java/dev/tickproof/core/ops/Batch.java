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
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Several operations under one receipt, with no tick between them. */
final class Batch {
    static final String NAME = "batch";

    // Each item is bounded, but 10,000 of them could fill the heap or trigger the game's 60 s watchdog.
    private static final long MAX_RESULT_CHARS = 32 << 20;
    private static final Duration MAX_TIME = Duration.ofSeconds(30);

    private record Item(String op, Args args) {}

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
            items.add(asItem(items.size(), results, () -> validate(entry, batch)));
        }
        long deadline = System.nanoTime() + MAX_TIME.toNanos();
        long chars = 0;
        for (Item item : items) {
            long charsSoFar = chars;
            JsonObject result = asItem(results.size(), results, () -> {
                requireWithinBounds(charsSoFar, deadline);
                return runItem(item, results.size(), batch);
            });
            results.add(result);
            chars += Json.roughLength(result);
        }
        return Json.object("results", results);
    }

    private static void requireWithinBounds(long chars, long deadline) {
        if (chars > MAX_RESULT_CHARS || System.nanoTime() - deadline > 0) {
            throw new Refusal(
                    Refusal.Code.TIMEOUT,
                    "The batch ends before this item: it may run for " + MAX_TIME.toSeconds() + " s and gather about "
                            + (MAX_RESULT_CHARS >> 20) + " MiB of results.",
                    "Send the rest in smaller batches.");
        }
    }

    private Item validate(Args entry, Call batch) {
        String op = entry.string("op");
        if (!session.catalog().get(op).batch()) {
            throw Refusal.badArgument(op + " cannot be part of a batch.", "Call it by itself.");
        }
        if (!(entry.optional("args", Args::json).orElseGet(JsonObject::new) instanceof JsonObject params)) {
            throw Refusal.badArgument("args is not an object.", "Pass the arguments by name.");
        }
        return new Item(op, operations.validate(op, params, batch.grant()));
    }

    private JsonObject runItem(Item item, int index, Call batch) {
        JsonObject about = Json.object(
                "index", index, "op", item.op(), "writes", session.catalog().isWrite(item.op()));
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

    private static <T> T asItem(int index, JsonArray resultsSoFar, Supplier<T> body) {
        try {
            return body.get();
        } catch (RuntimeException e) {
            throw Operations.refusalFor(e)
                    .within("calls[" + index + "]", Json.object("index", index, "results", resultsSoFar));
        }
    }
}

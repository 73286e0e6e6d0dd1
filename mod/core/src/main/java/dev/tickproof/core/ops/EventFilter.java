package dev.tickproof.core.ops;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Param;
import dev.tickproof.core.schema.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Filters audit lines by substring, without parsing them. Text in an event cannot fake a match, because its quotes are
 * escaped and the keys have a fixed order.
 */
public final class EventFilter {
    private static final List<String> TYPES =
            Arrays.stream(EventType.values()).map(EventType::wireName).toList();

    private EventFilter() {}

    /** Builds a filter from the arguments {@code types}, {@code uuid}, {@code during} and {@code pos}. */
    public static Predicate<String> of(Args args) {
        List<Predicate<String>> tests = new ArrayList<>();
        if (args.has("types")) {
            tests.add(args.strings("types").stream().map(EventFilter::ofType).reduce(_ -> false, Predicate::or));
        }
        args.optional("uuid", Args::uuid).ifPresent(uuid -> tests.add(holds("\"uuid\":\"" + uuid + "\"")));
        args.optional("during", Args::json)
                .ifPresent(id -> tests.add(holds("\"during\":" + JsonText.compact(id) + ",\"cause\":")));
        args.optional("pos", Args::pos).ifPresent(pos -> tests.add(holds("\"pos\":" + JsonText.compact(Json.of(pos)))));
        return tests.stream().reduce(_ -> true, Predicate::and);
    }

    public static Predicate<String> ofType(String type) {
        if (!TYPES.contains(type)) {
            throw Refusal.badArgument(
                    "There is no event type " + Param.quote(Json.of(type)) + ".",
                    "Use: " + String.join(", ", TYPES) + ".");
        }
        return holds("\"type\":\"" + type + "\",\"during\":");
    }

    private static Predicate<String> holds(String text) {
        return line -> line.contains(text);
    }
}

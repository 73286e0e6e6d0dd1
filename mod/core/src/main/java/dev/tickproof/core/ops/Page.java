package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import java.util.List;

/** The part of a long result that the arguments {@code offset} and {@code limit} ask for. */
record Page<T>(List<T> items, int total, Integer nextOffset) {
    static <T> Page<T> of(List<T> all, Args args) {
        int from = Math.min(args.count("offset"), all.size());
        int to = Math.min(from + args.count("limit"), all.size());
        return new Page<>(all.subList(from, to), all.size(), to < all.size() ? to : null);
    }

    JsonObject reply(Object... keysAndValues) {
        return Json.extend(Json.object("total", total, "next_offset", nextOffset), keysAndValues);
    }
}

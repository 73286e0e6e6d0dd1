package dev.tickproof.core.probes;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The latest observations of all probes, numbered from 1 in each session. They remain after a probe is unloaded. */
final class Observations {
    private static final int MAX_CHARS_EACH = 1 << 16;
    private static final long MAX_CHARS_KEPT = 16 << 20;

    private record Entry(String probe, String json) {}

    /** {@code gap} says that some after the cursor have been dropped. */
    record Page(List<JsonElement> observations, List<Long> indexes, long next, boolean more, boolean gap) {}

    private final NavigableMap<Long, Entry> entries = new TreeMap<>();
    private long last;
    private long chars;

    /** Stores an observation, and returns it with its {@code probe} and {@code index} added. */
    JsonObject add(String probe, JsonObject observation) {
        String json = JsonText.compact(Json.extend(observation, "probe", probe, "index", last + 1));
        if (json.length() > MAX_CHARS_EACH) {
            throw new IllegalArgumentException(
                    "An observation has " + json.length() + " characters; the most is " + MAX_CHARS_EACH);
        }
        entries.put(++last, new Entry(probe, json));
        chars += json.length();
        while (chars > MAX_CHARS_KEPT) {
            chars -= entries.pollFirstEntry().getValue().json().length();
        }
        return observation;
    }

    Page read(Optional<String> probe, long after, int limit, int maxChars) {
        List<JsonElement> found = new ArrayList<>();
        List<Long> indexes = new ArrayList<>();
        long cursor = after;
        long size = 0;
        for (Map.Entry<Long, Entry> each : entries.tailMap(after, false).entrySet()) {
            Entry entry = each.getValue();
            if (probe.map(entry.probe()::equals).orElse(true)) {
                size += entry.json().length();
                if (found.size() == limit || (size > maxChars && !found.isEmpty())) {
                    break;
                }
                found.add(Json.parseOwn(entry.json()));
                indexes.add(each.getKey());
            }
            cursor = each.getKey();
        }
        return new Page(found, indexes, cursor, cursor < last, !entries.isEmpty() && entries.firstKey() > after + 1);
    }
}

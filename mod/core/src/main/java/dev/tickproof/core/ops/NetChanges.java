package dev.tickproof.core.ops;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.json.Json;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Tells what differs in the watched regions between a step's start and its end. It gives no order and no cause, so
 * it is safe to show to a token that may not read the audit log.
 */
final class NetChanges {
    private static final int MAX_NAMED_BLOCKS = 16;

    private record Change(JsonElement before, JsonElement after) {}

    /** Each block or inventory that has changed and not changed back. */
    private final Map<JsonElement, Change> blocks = new HashMap<>();

    private final Map<JsonElement, Change> inventories = new HashMap<>();
    private final Set<JsonElement> added = new HashSet<>();
    private final Set<JsonElement> moved = new HashSet<>();
    private int removed;
    private long seen;

    void add(Event event) {
        JsonObject data = event.data();
        JsonElement uuid = data.get("uuid");
        switch (event.type()) {
            case BLOCK_CHANGE -> track(blocks, data.get("pos"), data.get("from"), data.get("to"));
            case INVENTORY_CHANGE ->
                track(inventories, uuid == null ? data.get("pos") : uuid, data.get("before"), data.get("after"));
            case ENTITY_SAMPLE -> moved.add(uuid);
            case ENTITY_ADDED -> {
                if (data.has("nbt")) {
                    added.add(uuid);
                }
            }
            case ENTITY_REMOVED -> {
                moved.remove(uuid);
                removed += added.remove(uuid) ? 0 : 1;
            }
            default -> {
                return;
            }
        }
        seen++;
    }

    /** Returns the number of changes so far, including those that were undone. */
    long seen() {
        return seen;
    }

    JsonObject toJson() {
        return Json.object(
                "blocks", blocks.size(),
                "added", added.size(),
                "moved", moved.stream().filter(uuid -> !added.contains(uuid)).count(),
                "removed", removed,
                "inventories", inventories.size());
    }

    /** Returns the first blocks that differ, sorted by position so as not to give their order away. */
    List<JsonObject> namedBlocks() {
        return blocks.keySet().stream()
                .sorted(byAxis(0).thenComparing(byAxis(1)).thenComparing(byAxis(2)))
                .limit(MAX_NAMED_BLOCKS)
                .map(pos -> Json.object(
                        "pos", pos,
                        "before", blocks.get(pos).before(),
                        "after", blocks.get(pos).after()))
                .toList();
    }

    private static Comparator<JsonElement> byAxis(int axis) {
        return Comparator.comparingInt(pos -> pos.getAsJsonArray().get(axis).getAsInt());
    }

    private static void track(Map<JsonElement, Change> changes, JsonElement key, JsonElement from, JsonElement to) {
        Change earlier = changes.remove(key);
        JsonElement before = earlier == null ? from : earlier.before();
        if (!Objects.equals(before, to)) {
            changes.put(key, new Change(before, to));
        }
    }
}

package dev.tickproof.sim.tools;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out from a loot table what a block state is sure to drop when it breaks with no tool. */
final class BlockDrops {
    private final List<String> properties;

    private BlockDrops(String state) {
        properties = List.of(state.substring(1, state.length() - 1).split(","));
    }

    /** Each item and its count, with commas between. The state is spelled {@code [key=value,...]}; the table may be null. */
    static String of(JsonObject table, String state) {
        if (table == null) {
            return "";
        }
        BlockDrops drops = new BlockDrops(state);
        return objects(table, "pools")
                .filter(drops::applies)
                .flatMap(pool -> drops.items(pool, "entries").limit(1))
                .collect(Collectors.joining(","));
    }

    private Stream<String> items(JsonObject parent, String key) {
        return objects(parent, key).filter(this::applies).flatMap(entry -> switch (entry.get("type")
                .getAsString()) {
            case "minecraft:item" -> Stream.of(entry.get("name").getAsString() + " " + count(entry));
            case "minecraft:alternatives" -> items(entry, "children");
            default -> Stream.empty();
        });
    }

    private int count(JsonObject entry) {
        return objects(entry, "functions")
                .filter(function -> function.has("count") && applies(function))
                .map(function -> least(function.get("count")))
                .findFirst()
                .orElse(1);
    }

    private static int least(JsonElement count) {
        if (count instanceof JsonObject range) {
            return range.has("min") ? Math.max(0, range.get("min").getAsInt()) : 0;
        }
        return count.getAsInt();
    }

    private boolean applies(JsonObject part) {
        return objects(part, "conditions").allMatch(this::holds);
    }

    private boolean holds(JsonObject condition) {
        return switch (condition.get("condition").getAsString()) {
            case "minecraft:survives_explosion" -> true;
            case "minecraft:inverted" -> !holds(condition.getAsJsonObject("term"));
            case "minecraft:any_of" -> objects(condition, "terms").anyMatch(this::holds);
            case "minecraft:block_state_property" ->
                condition.getAsJsonObject("properties").entrySet().stream()
                        .allMatch(wanted -> properties.contains(
                                wanted.getKey() + "=" + wanted.getValue().getAsString()));
            default -> false;
        };
    }

    private static Stream<JsonObject> objects(JsonObject parent, String key) {
        return parent.has(key)
                ? parent.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject)
                : Stream.empty();
    }
}

package dev.tickproof.sim.tools;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reduces Minestom's dump of the game's registries to one tab-separated row per thing: its kind, its name, then its
 * fields. Shapes and the traits of block states repeat a lot, so each is written once and referred to by number.
 */
public final class GameTable {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

    private final StringBuilder rows = new StringBuilder();
    private final Map<String, Integer> shapes = new HashMap<>();
    private final Map<String, Integer> traits = new HashMap<>();

    private GameTable() {}

    /** Writes the table to the file named by the only argument. */
    public static void main(String[] arguments) throws IOException {
        GameTable table = new GameTable();
        table.addBlocks();
        table.addItems();
        table.addEntities();
        table.addTags("block");
        table.addTags("item");
        table.addTags("entity_type");
        registry("game_rule")
                .forEach((name, rule) ->
                        table.row("game_rule", name, rule.get("default").getAsString()));
        Path file = Path.of(arguments[0]);
        Files.createDirectories(file.getParent());
        Files.writeString(file, table.rows);
    }

    private void addBlocks() throws IOException {
        Map<Integer, Integer> colours = new HashMap<>();
        for (JsonElement element : read("map_colors").getAsJsonArray()) {
            JsonObject colour = element.getAsJsonObject();
            colours.put(colour.get("id").getAsInt(), colour.get("color").getAsInt());
        }
        Map<String, JsonObject> loot = registry("loot_tables/block_loot_tables");
        registry("block").forEach((name, block) -> addBlock(name, block, loot.get(name), colours));
    }

    private void addBlock(String name, JsonObject block, JsonObject loot, Map<Integer, Integer> colours) {
        StringJoiner properties = new StringJoiner(" ");
        if (block.has("properties")) {
            block.getAsJsonObject("properties")
                    .asMap()
                    .forEach((key, values) -> properties.add(key + "=" + join(values)));
        }
        Map<Integer, String> states = new TreeMap<>();
        block.getAsJsonObject("states").asMap().forEach((spelling, element) -> {
            JsonObject state = element.getAsJsonObject();
            states.put(state.get("stateId").getAsInt(), traitsOf(block, state, BlockDrops.of(loot, spelling)));
        });
        row(
                "block",
                name,
                block.get("id"),
                properties,
                block.get("defaultStateId").getAsInt() - Collections.min(states.keySet()),
                String.join(" ", states.values()),
                block.get("pushReaction").getAsString(),
                block.get("hardness"),
                block.get("friction"),
                text(block, "speedFactor", "1"),
                block.has("blockEntity") ? text(block.getAsJsonObject("blockEntity"), "namespace", "") : "",
                block.get("soundType").getAsString(),
                colours.get(block.get("mapColorId").getAsInt()),
                flags(block, block, "air", "gravity", "replaceable", "requiresTool", "signalSource"));
    }

    /** The number of a state's row of traits, after a {@code +} if the state conducts. */
    private String traitsOf(JsonObject block, JsonObject state, String drop) {
        String fields = String.join(
                "\t",
                shape(inherited(block, state, "collisionShape")),
                shape(inherited(block, state, "shape")),
                flags(block, state, "solid", "blocksMotion"),
                drop);
        boolean conducts = inherited(block, state, "redstoneConductor").equals("true");
        return (conducts ? "+" : "") + intern("traits", traits, fields);
    }

    private String shape(String boxes) {
        return intern(
                "shape",
                shapes,
                NUMBER.matcher(boxes).results().map(number -> number.group()).collect(Collectors.joining(" ")));
    }

    private String intern(String kind, Map<String, Integer> known, String fields) {
        if (known.putIfAbsent(fields, known.size()) == null) {
            row(kind, known.get(fields), fields);
        }
        return known.get(fields).toString();
    }

    private void addItems() throws IOException {
        Map<String, JsonObject> songs = registry("jukebox_song");
        registry("item").forEach((name, item) -> {
            JsonObject components = item.getAsJsonObject("components");
            JsonObject song = songs.getOrDefault(text(components, "minecraft:jukebox_playable", ""), new JsonObject());
            row(
                    "item",
                    name,
                    text(components, "minecraft:max_stack_size", "1"),
                    text(song, "comparator_output", "0"),
                    text(song, "length_in_seconds", "0"),
                    text(item, "correspondingBlock", ""),
                    text(part(components, "minecraft:damage_resistant"), "types", "")
                            .equals("#minecraft:is_fire"),
                    text(part(components, "minecraft:equippable"), "slot", ""));
        });
    }

    private void addEntities() throws IOException {
        registry("entity_type").forEach((name, entity) -> {
            JsonObject points = entity.has("attachments") ? entity.getAsJsonObject("attachments") : new JsonObject();
            JsonElement seat = points.has("PASSENGER")
                    ? points.getAsJsonArray("PASSENGER").get(0).getAsJsonArray().get(1)
                    : entity.get("height");
            row("entity", name, entity.get("width"), entity.get("height"), seat);
        });
    }

    private void addTags(String kind) throws IOException {
        Map<String, JsonObject> tags = registry("tags/" + kind);
        tags.keySet()
                .forEach(name -> row(kind + "_tag", name, members(tags, name).collect(Collectors.joining(" "))));
    }

    private static Stream<String> members(Map<String, JsonObject> tags, String name) {
        return tags.get(name).getAsJsonArray("values").asList().stream()
                .map(JsonElement::getAsString)
                .flatMap(member -> member.startsWith("#") ? members(tags, member.substring(1)) : Stream.of(member));
    }

    private void row(Object... fields) {
        rows.append(Stream.of(fields).map(String::valueOf).collect(Collectors.joining("\t")))
                .append('\n');
    }

    private static String flags(JsonObject block, JsonObject state, String... names) {
        return Stream.of(names)
                .filter(name -> inherited(block, state, name).equals("true"))
                .collect(Collectors.joining(" "));
    }

    /** A state lists only what differs from its block. */
    private static String inherited(JsonObject block, JsonObject state, String key) {
        return text(state, key, text(block, key, ""));
    }

    private static JsonObject part(JsonObject object, String key) {
        return object.has(key) ? object.getAsJsonObject(key) : new JsonObject();
    }

    private static String text(JsonObject object, String key, String fallback) {
        return object.has(key) ? object.get(key).getAsString() : fallback;
    }

    private static String join(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .collect(Collectors.joining(","));
    }

    private static Map<String, JsonObject> registry(String name) throws IOException {
        Map<String, JsonObject> entries = new TreeMap<>();
        read(name).getAsJsonObject().asMap().forEach((key, value) -> entries.put(key, value.getAsJsonObject()));
        return entries;
    }

    private static JsonElement read(String name) throws IOException {
        InputStream bytes = GameTable.class.getResourceAsStream("/net/minestom/data/" + name + ".json");
        try (Reader reader = new InputStreamReader(bytes, StandardCharsets.UTF_8)) {
            return JsonParser.parseReader(reader);
        }
    }
}

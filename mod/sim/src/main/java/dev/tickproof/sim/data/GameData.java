package dev.tickproof.sim.data;

import dev.tickproof.core.game.GameRefusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The game's {@code BuiltInRegistries}, read from a table that the build makes. Each row is parsed on first use. */
public final class GameData {
    private static final GameData INSTANCE = new GameData();

    private final Map<String, Map<String, String>> rows = new HashMap<>();
    private final Map<String, BlockType> blocks = new ConcurrentHashMap<>();
    private final Map<String, ItemType> items = new ConcurrentHashMap<>();
    private final Map<String, EntityType> entities = new ConcurrentHashMap<>();
    private final Map<String, Shape> shapes = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> tags = new ConcurrentHashMap<>();

    private GameData() {
        try (InputStream table = GameData.class.getResourceAsStream("game-data.tsv")) {
            for (String line : new String(table.readAllBytes(), StandardCharsets.ISO_8859_1).split("\n")) {
                int afterKind = line.indexOf('\t');
                int afterName = line.indexOf('\t', afterKind + 1);
                rows.computeIfAbsent(line.substring(0, afterKind), _ -> new HashMap<>())
                        .put(line.substring(afterKind + 1, afterName), line.substring(afterName + 1));
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** The one instance. */
    public static GameData get() {
        return INSTANCE;
    }

    /** Looks up a block, or refuses by name. */
    public BlockType block(String id) {
        return blocks.computeIfAbsent(Ids.qualify(id), name -> new BlockType(name, fields("block", name)));
    }

    /** Looks up an item, or refuses by name. */
    public ItemType item(String id) {
        ItemType known = items.get(id);
        return known != null
                ? known
                : items.computeIfAbsent(Ids.qualify(id), name -> ItemType.parse(name, fields("item", name)));
    }

    /** Looks up a type of entity, or refuses by name. */
    public EntityType entity(String id) {
        return entities.computeIfAbsent(Ids.qualify(id), name -> EntityType.parse(name, fields("entity", name)));
    }

    /** Whether the game has this type of entity, modelled here or not. */
    public boolean isEntityType(String id) {
        return entityIds().contains(Ids.qualify(id));
    }

    /** The ids of the blocks in a tag, which is named without its {@code #}. */
    public Optional<Set<String>> blockTag(String id) {
        return tag("block_tag", Ids.qualify(id));
    }

    /** The ids of the items in a tag, which is named without its {@code #}. */
    public Optional<Set<String>> itemTag(String id) {
        return tag("item_tag", Ids.qualify(id));
    }

    /** The ids of the types of entity in a tag, which is named without its {@code #}. */
    public Optional<Set<String>> entityTag(String id) {
        return tag("entity_type_tag", Ids.qualify(id));
    }

    /** A game rule's default, or a refusal by name. */
    public String gameRuleDefault(String name) {
        return fields("game_rule", name)[0];
    }

    public Set<String> gameRuleNames() {
        return ids("game_rule");
    }

    public Set<String> blockIds() {
        return ids("block");
    }

    public Set<String> itemIds() {
        return ids("item");
    }

    public Set<String> entityIds() {
        return ids("entity");
    }

    Shape shape(String number) {
        return shapes.computeIfAbsent(number, _ -> Shape.parse(fields("shape", number)[0]));
    }

    String[] fields(String kind, String name) {
        String row = rows.get(kind).get(name);
        if (row == null) {
            throw new GameRefusal("Unknown " + kind + " type '" + name + "'");
        }
        return row.split("\t", -1);
    }

    private Set<String> ids(String kind) {
        return Collections.unmodifiableSet(rows.get(kind).keySet());
    }

    private Optional<Set<String>> tag(String kind, String id) {
        return Optional.ofNullable(rows.get(kind).get(id))
                .map(members -> tags.computeIfAbsent(members, _ -> Set.copyOf(List.of(members.split(" ")))));
    }
}

package dev.tickproof.sim.tools;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.entity.Entities;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes {@code game-data.json}: what the bridge knows of items, blocks and entities, and which are modelled here. */
public final class BridgeData {
    private static final int VERSION = 1;

    private BridgeData() {}

    /** Writes to the file named by the only argument. */
    public static void main(String[] arguments) throws IOException {
        GameData data = GameData.get();
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("version", VERSION);
        document.put("heights", Map.of(Level.DIMENSION, List.of(Level.MIN_Y, Level.MAX_Y)));
        document.put("max_count", ItemStack.MAX_COUNT);
        document.put("items", describe(data.itemIds(), id -> data.item(id).maxStackSize()));
        Map<List<Aabb>, Integer> shapes = new LinkedHashMap<>();
        document.put("blocks", describe(data.blockIds(), id -> Block.of(data.block(id), shapes)));
        document.put("shapes", shapes.keySet().stream().map(BridgeData::corners).toList());
        document.put("entities", describe(data.entityIds(), id -> Creature.of(data.entity(id))));
        Files.writeString(Path.of(arguments[0]), new Gson().toJson(document));
    }

    private static Map<String, Object> describe(Set<String> ids, Function<String, Object> description) {
        return new TreeMap<>(ids.stream().sorted().collect(Collectors.toMap(id -> id, description)));
    }

    private static List<double[]> corners(List<Aabb> boxes) {
        return boxes.stream()
                .map(box -> new double[] {box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ()})
                .toList();
    }

    /** {@code outlines} has each state's place in {@code shapes}; the last property changes fastest. */
    private record Block(
            String color,
            boolean modelled,
            Map<String, String> defaults,
            Map<String, List<String>> properties,
            @SerializedName("block_entity") String blockEntity,
            List<Integer> outlines) {
        static Block of(BlockType type, Map<List<Aabb>, Integer> shapes) {
            List<Integer> outlines = type.states().stream()
                    .map(state -> shapes.computeIfAbsent(state.outline().boxes(), boxes -> shapes.size()))
                    .toList();
            return new Block(
                    "#%06x".formatted(type.colour()),
                    Behaviours.isModelled(type),
                    type.defaultState().properties(),
                    values(type),
                    type.blockEntity(),
                    outlines);
        }

        private static Map<String, List<String>> values(BlockType type) {
            Map<String, List<String>> values = new LinkedHashMap<>();
            for (String name : type.propertyNames()) {
                values.put(
                        name,
                        type.states().stream()
                                .map(state -> state.properties().get(name))
                                .distinct()
                                .toList());
            }
            return values;
        }
    }

    private record Creature(float width, float height, boolean modelled) {
        static Creature of(EntityType type) {
            return new Creature(type.width(), type.height(), Entities.isModelled(type.id()));
        }
    }
}

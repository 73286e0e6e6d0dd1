package dev.tickproof.core.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** The JSON forms of entities, actors and items, shared by events and replies. */
public final class Views {
    private static final int ORDER_HASH_DIGITS = 16;

    private Views() {}

    public static JsonObject entity(GameEntity entity) {
        return Json.object(
                "uuid", entity.uuid(), "type", entity.type(), "pos", entity.position(), "vel", entity.velocity());
    }

    public static JsonObject entityWithData(GameEntity entity) {
        CompoundTag data = Nbt.read(entity.nbt());
        return Json.extend(entity(entity), "nbt", Snbt.canonical(data), "items", items(data));
    }

    public static JsonObject actor(Actor actor) {
        return Json.object("name", actor.name(), "uuid", actor.uuid());
    }

    public static String snbt(byte[] nbt) {
        return Snbt.canonical(Nbt.read(nbt));
    }

    /** What a container holds, or the stack that an item entity is. */
    public static JsonArray items(CompoundTag holder) {
        List<CompoundTag> stacks = holder.get("Item") instanceof CompoundTag stack
                ? List.of(stack)
                : holder.getList("Items").compounds();
        JsonArray items = new JsonArray();
        for (CompoundTag stack : stacks) {
            CompoundTag components = stack.getCompound("components");
            items.add(item(
                    stack.getInt("Slot", 0),
                    stack.getString("id", ""),
                    stack.getInt("count", 1),
                    components.isEmpty() ? "" : Snbt.canonical(components)));
        }
        return items;
    }

    public static JsonObject item(int slot, String id, int count, String components) {
        JsonObject item = Json.object("slot", slot, "id", id, "count", count);
        return components.isEmpty() ? item : Json.extend(item, "components", components);
    }

    public static JsonArray items(byte[] holder) {
        return items(Nbt.read(holder));
    }

    public static String orderHash(List<UUID> order) {
        return Sha256.hex(order.stream().map(UUID::toString).collect(Collectors.joining(":")))
                .substring(0, ORDER_HASH_DIGITS);
    }

    /** The id of a state's block. */
    public static String blockOf(String state) {
        int properties = state.indexOf('[');
        return properties < 0 ? state : state.substring(0, properties);
    }

    public static boolean isAir(String state) {
        return switch (state) {
            case "minecraft:air", "minecraft:void_air", "minecraft:cave_air" -> true;
            default -> false;
        };
    }
}

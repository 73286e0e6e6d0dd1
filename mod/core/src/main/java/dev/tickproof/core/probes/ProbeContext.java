package dev.tickproof.core.probes;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.ops.Places;
import dev.tickproof.core.probes.Reads.Part;
import dev.tickproof.core.state.Secrets;
import dev.tickproof.core.view.Views;
import dev.tickproof.probe.EntityView;
import dev.tickproof.probe.Item;
import dev.tickproof.probe.Log;
import dev.tickproof.probe.Vector;
import dev.tickproof.probe.WorldView;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The world view and log that a probe gets for one callback. It is closed when the callback returns, so that a probe
 * can neither read the game from another thread nor backdate an observation.
 */
final class ProbeContext implements WorldView, Log, AutoCloseable {
    private final Game game;
    private final World world;
    private final Reads reads;
    private final Consumer<JsonObject> observations;
    private boolean closed;

    ProbeContext(Game game, World world, Reads reads, Consumer<JsonObject> observations) {
        this.game = game;
        this.world = world;
        this.reads = reads;
        this.observations = observations;
    }

    /** The log tells of a removal only after the probes have heard of it, so the next read must count as new. */
    EntityView removed(GameEntity entity) {
        reads.forget(entity.uuid());
        return view(entity);
    }

    private EntityView view(GameEntity entity) {
        return new ScopedEntity(entity);
    }

    @Override
    public void close() {
        closed = true;
    }

    @Override
    public long gameTime() {
        requireOpen();
        return game.gameTime();
    }

    @Override
    public List<EntityView> entities() {
        requireOpen();
        return world.entities().stream().map(this::view).toList();
    }

    @Override
    public String block(int x, int y, int z) {
        return world.blockState(read(x, y, z, Part.STATE));
    }

    @Override
    public Optional<String> blockNbt(int x, int y, int z) {
        return world.blockEntityNbt(read(x, y, z, Part.CONTENTS)).map(Views::snbt);
    }

    @Override
    public List<Item> items(int x, int y, int z) {
        return world.blockEntityNbt(read(x, y, z, Part.CONTENTS))
                .map(ProbeContext::itemsOf)
                .orElse(List.of());
    }

    @Override
    public void emit(String kind, Map<String, ?> data) {
        observe(kind, null, data);
    }

    @Override
    public void emit(String kind, EntityView entity, Map<String, ?> data) {
        if (!(entity instanceof ScopedEntity scoped)) {
            throw new IllegalArgumentException("Pass an entity that this call was given");
        }
        observe(kind, Views.entity(scoped.read(Part.STATE)), data);
    }

    private void observe(String kind, JsonObject entity, Map<String, ?> data) {
        observations.accept(
                Json.object("time", gameTime(), "kind", toJson(kind, 0), "entity", entity, "data", toJson(data, 0)));
    }

    private BlockPos read(int x, int y, int z, Part part) {
        requireOpen();
        BlockPos pos = new BlockPos(x, y, z);
        Places.requireLoaded(world, pos.chunk());
        reads.block(pos, part);
        return pos;
    }

    private boolean isOpen() {
        return !closed && game.onServerThread();
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new IllegalStateException(
                    "A view or log is valid only in the call that it was given to: keep UUIDs and values instead");
        }
    }

    private static JsonElement toJson(Object value, int depth) {
        // Half the protocol's limit leaves room for the reply and the event around the data.
        if (depth > Json.MAX_NESTING / 2) {
            throw new IllegalArgumentException("The data is nested deeper than " + Json.MAX_NESTING / 2 + " levels");
        }
        return switch (value) {
            case Vector(double x, double y, double z) -> Json.of(new Vec3(x, y, z));
            case Item(int slot, String id, int count, String components) -> Views.item(slot, id, count, components);
            case Optional<?> optional -> toJson(optional.orElse(null), depth);
            case Collection<?> values ->
                Json.array(values.stream().map(each -> toJson(each, depth + 1)).toList());
            case Map<?, ?> map -> {
                JsonObject object = new JsonObject();
                // Sorted, because the order of Map.of differs between JVM starts, and the same run must give the same
                // log.
                map.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(Comparator.comparing(String::valueOf)))
                        .forEach(entry ->
                                object.add(String.valueOf(entry.getKey()), toJson(entry.getValue(), depth + 1)));
                yield object;
            }
            case Float _, Integer _, Long _ -> Json.of(value);
            case Byte _, Short _ -> Json.of(((Number) value).intValue());
            case Number number -> Json.of(number.doubleValue());
            case String text -> Json.of(Secrets.blank(text));
            case null, default -> Json.of(value);
        };
    }

    private static List<Item> itemsOf(byte[] holder) {
        return Views.items(holder).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(item -> new Item(
                        item.get("slot").getAsInt(),
                        item.get("id").getAsString(),
                        item.get("count").getAsInt(),
                        item.has("components") ? item.get("components").getAsString() : ""))
                .toList();
    }

    private static Vector vector(Vec3 v) {
        return new Vector(v.x(), v.y(), v.z());
    }

    private final class ScopedEntity implements EntityView {
        private final GameEntity entity;

        ScopedEntity(GameEntity entity) {
            this.entity = entity;
        }

        GameEntity read(Part part) {
            requireOpen();
            reads.entity(entity, part);
            return entity;
        }

        @Override
        public UUID uuid() {
            return (isOpen() ? read(Part.STATE) : entity).uuid();
        }

        @Override
        public String type() {
            return entity.type();
        }

        @Override
        public Vector position() {
            return vector(read(Part.STATE).position());
        }

        @Override
        public Vector velocity() {
            return vector(read(Part.STATE).velocity());
        }

        @Override
        public List<Item> items() {
            return itemsOf(read(Part.CONTENTS).nbt());
        }

        @Override
        public String nbt() {
            return Views.snbt(read(Part.CONTENTS).nbt());
        }
    }
}

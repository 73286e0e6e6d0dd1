package dev.tickproof.core.ops;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.OpenRpc;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.view.Views;
import dev.tickproof.core.watch.Watch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The operations that read the world. */
final class LookOps {
    private final Session session;

    LookOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("state", this::state);
        operations.add("observe", _ -> observe());
        operations.add("blocks", call -> blocks(call.args()));
        operations.add("entities", call -> entities(call.args()));
        operations.add("containers", call -> containers(call.args()));
        operations.add("rpc.discover", _ -> OpenRpc.describe(session.catalog()));
    }

    private JsonObject state(Call call) {
        Game game = session.game();
        return withMoment(Json.object(
                "engine", game.engine(),
                "minecraft", game.minecraftVersion(),
                "version", session.catalog().version(),
                "instance", session.config().instance(),
                "frozen", game.isFrozen(),
                "revision", session.revision(),
                "audit", session.log().status(),
                "watch", session.recorder().watch().map(Watch::toJson),
                "operators", session.players().describeOperators(),
                "capabilities", game.capabilities().stream().sorted().toList(),
                "token",
                        Json.object(
                                "name",
                                call.grant().name(),
                                "operations",
                                call.grant().operations())));
    }

    private JsonObject observe() {
        return withMoment(Keyframe.take(session)
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.WRONG_STATE, "No region is watched.", "Call watch, or bring up a fixture.")));
    }

    private JsonObject withMoment(JsonObject view) {
        return Json.extend(
                view,
                "session",
                session.log().session(),
                "time",
                session.game().gameTime(),
                "phase",
                session.log().phase(),
                "run",
                session.runs().id());
    }

    private JsonObject blocks(Args args) {
        World world = Places.world(session, args);
        Box box = Places.readableBox(session, world, args);
        Page<BlockPos> page = Page.of(cells(box, pos -> !Views.isAir(world.blockState(pos))), args);
        Map<String, Integer> palette = new LinkedHashMap<>();
        JsonArray blocks = new JsonArray();
        for (BlockPos pos : page.items()) {
            JsonArray block = Json.of(pos).getAsJsonArray();
            block.add(palette.computeIfAbsent(world.blockState(pos), _ -> palette.size()));
            if (args.flag("nbt")) {
                world.blockEntityNbt(pos).map(Views::snbt).ifPresent(block::add);
            }
            blocks.add(block);
        }
        return page.reply("corner", box.min(), "opposite", box.max(), "palette", palette.keySet(), "blocks", blocks);
    }

    private JsonObject entities(Args args) {
        Optional<NbtPath> path = args.optional("path", Args::string).map(LookOps::parsePath);
        Predicate<GameEntity> wanted = entityFilter(args);
        List<GameEntity> all = Places.world(session, args).entities();
        List<Integer> matches = IntStream.range(0, all.size())
                .filter(order -> wanted.test(all.get(order)))
                .boxed()
                .toList();
        Page<Integer> page = Page.of(matches, args);
        List<JsonObject> views = page.items().stream()
                .map(order -> Json.extend(describe(all.get(order), args.flag("nbt"), path), "order", order))
                .toList();
        String orderHash = Views.orderHash(
                matches.stream().map(order -> all.get(order).uuid()).toList());
        return page.reply("order_hash", orderHash, "entities", views);
    }

    private JsonObject containers(Args args) {
        World world = Places.world(session, args);
        Box box = Places.readableBox(session, world, args);
        // Suppliers, so that items are read only for the containers on the requested page.
        List<Supplier<JsonObject>> found = new ArrayList<>();
        for (BlockPos pos : cells(box, cell -> world.inventoryStamp(cell) != 0)) {
            found.add(() -> Json.object(
                    "block", world.blockState(pos),
                    "pos", pos,
                    "items", world.blockEntityNbt(pos).map(Views::items).orElseGet(JsonArray::new)));
        }
        for (GameEntity entity : world.entities()) {
            if (entity.inventoryStamp() != 0 && box.contains(entity.position())) {
                found.add(() -> Json.object(
                        "uuid", entity.uuid(),
                        "type", entity.type(),
                        "pos", entity.position(),
                        "items", Views.items(entity.nbt())));
            }
        }
        Page<Supplier<JsonObject>> page = Page.of(found, args);
        return page.reply("containers", page.items().stream().map(Supplier::get).toList());
    }

    private static Predicate<GameEntity> entityFilter(Args args) {
        List<Predicate<GameEntity>> tests = new ArrayList<>();
        args.optional("type", Args::id).ifPresent(type -> tests.add(entity -> type.equals(entity.type())));
        args.optional("uuid", Args::uuid).ifPresent(uuid -> tests.add(entity -> uuid.equals(entity.uuid())));
        args.box().ifPresent(box -> tests.add(entity -> box.contains(entity.position())));
        return tests.stream().reduce(_ -> true, Predicate::and);
    }

    private static JsonObject describe(GameEntity entity, boolean withNbt, Optional<NbtPath> path) {
        JsonObject view = Json.extend(
                Views.entity(entity),
                "id",
                entity.id(),
                "vehicle",
                entity.vehicle().map(GameEntity::uuid));
        if (withNbt) {
            view.addProperty("nbt", Views.snbt(entity.nbt()));
        }
        path.map(each -> each.select(Nbt.read(entity.nbt())))
                .ifPresent(tags -> Json.extend(
                        view, "values", tags.stream().map(Snbt::canonical).toList()));
        return view;
    }

    private static NbtPath parsePath(String text) {
        try {
            return NbtPath.parse(text);
        } catch (NbtException e) {
            throw Refusal.badArgument("path is no NBT path: " + e.getMessage(), "Write it like Items[0].id.");
        }
    }

    private static List<BlockPos> cells(Box box, Predicate<BlockPos> wanted) {
        List<BlockPos> cells = new ArrayList<>();
        box.forEach(pos -> {
            if (wanted.test(pos)) {
                cells.add(pos);
            }
        });
        return cells;
    }
}

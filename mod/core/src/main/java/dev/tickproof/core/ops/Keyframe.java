package dev.tickproof.core.ops;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import dev.tickproof.core.watch.Watch;
import java.util.List;
import java.util.Optional;

/** The watched regions at one instant, from which a run can be drawn and a fixture validated. */
final class Keyframe {
    private Keyframe() {}

    /** Empty if nothing is watched. */
    static Optional<JsonObject> take(Session session) {
        return session.recorder()
                .watch()
                .flatMap(watch -> session.game().world(watch.dimension()).map(world -> take(session, world, watch)));
    }

    private static JsonObject take(Session session, World world, Watch watch) {
        List<GameEntity> entities =
                world.entities().stream().filter(session.recorder()::follows).toList();
        List<JsonObject> pending = watch.blockBoxes().stream()
                .flatMap(box -> world.pendingUpdates(box).stream())
                .distinct()
                .map(update -> Json.object("kind", update.kind(), "pos", update.pos()))
                .toList();
        return Json.object(
                "watch", watch.toJson(),
                "frozen", session.game().isFrozen(),
                "day_time", session.dayTime(),
                "operators", session.players().describeOperators(),
                "blocks", blocks(world, watch),
                "pending", pending,
                "entities", entities.stream().map(Views::entityWithData).toList(),
                "order_hash",
                        Views.orderHash(entities.stream().map(GameEntity::uuid).toList()));
    }

    private static JsonArray blocks(World world, Watch watch) {
        JsonArray blocks = new JsonArray();
        watch.forEachBlock(pos -> {
            String state = world.blockState(pos);
            if (!Views.isAir(state)) {
                blocks.add(Json.object(
                        "pos",
                        pos,
                        "state",
                        state,
                        "nbt",
                        world.blockEntityNbt(pos).map(Views::snbt)));
            }
        });
        return blocks;
    }
}

package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.PendingUpdate;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.player.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes a snapshot's lines from the world as it is between two ticks. */
final class SnapshotWriter {
    static final String FORMAT = "tickproof-snapshot";
    static final int VERSION = 1;

    private static final List<String> NEVER_CAPTURED = List.of(
            "players",
            "when and in what order pending updates are due",
            "random state",
            "entity ids, and whatever else an entity does not save",
            "the order of block entities' ticks",
            "game rules, weather and other data of the whole world");

    private final Session session;
    private final World world;
    private final Scope scope;

    SnapshotWriter(Session session, World world, Scope scope) {
        this.session = session;
        this.world = world;
        this.scope = scope;
    }

    Packer.Packed write() {
        Contents contents = Contents.read(world, scope);
        List<PendingUpdate> pending = scope.pendingUpdates(world);
        List<byte[]> leadingLines = new ArrayList<>();
        leadingLines.add(Lines.of(header()));
        session.players().operators().forEach(operator -> leadingLines.add(line(operator)));
        pending.forEach(update -> leadingLines.add(line(update)));
        Packer file = new Packer();
        List.of(leadingLines, contents.blockLines(), contents.entityLines()).forEach(file::add);
        JsonObject meta = meta(contents, pending.size());
        contents.summary().asMap().forEach(meta::add);
        file.add(List.of(Lines.of(Json.extend(meta, "state_sha256", Contents.stateHash(leadingLines, meta)))));
        return file.finish();
    }

    private JsonObject header() {
        JsonObject header = Json.object("kind", "header", "format", FORMAT, "version", VERSION);
        scope.toJson().asMap().forEach(header::add);
        return header;
    }

    private JsonObject meta(Contents contents, int pending) {
        List<GameEntity> all = world.entities();
        JsonObject inMotion = Json.object(
                "pending_updates", pending,
                "moving_blocks",
                        contents.blocks().stream()
                                .map(PlacedBlock::state)
                                .filter(Blocks::isMoving)
                                .count(),
                "moving_entities",
                        all.stream()
                                .filter(scope::holds)
                                .filter(SnapshotWriter::isMoving)
                                .count());
        return Json.object(
                "kind", "meta",
                "engine", session.game().engine(),
                "minecraft", session.game().minecraftVersion(),
                "instance", session.config().instance(),
                "time", session.game().gameTime(),
                "frozen", session.game().isFrozen(),
                "day_time", session.dayTime(),
                "in_motion", inMotion,
                "not_captured", notCaptured(all.size() - contents.entities().size()));
    }

    private List<String> notCaptured(int entitiesOutside) {
        String outside = scope.box().isPresent() ? "outside the box" : "outside the ticking chunks that are listed";
        String area =
                "all that is " + outside + (entitiesOutside == 0 ? "" : " (loaded entities: " + entitiesOutside + ")");
        return Stream.concat(Stream.of(area), NEVER_CAPTURED.stream()).toList();
    }

    private static boolean isMoving(GameEntity entity) {
        return entity.velocity().lengthSquared() != 0;
    }

    /** Prints an operator's line. Its fields other than {@code kind} are the arguments of {@code operator.spawn}. */
    private static byte[] line(Operator operator) {
        return Lines.of(Json.object(
                "kind", "operator",
                "name", operator.name(),
                "uuid", operator.uuid(),
                "dimension", operator.dimension(),
                "pos", operator.position(),
                "yaw", operator.yaw(),
                "pitch", operator.pitch(),
                "reach", operator.reach()));
    }

    private static byte[] line(PendingUpdate update) {
        return Lines.of(Json.object("kind", "pending", "update", update.kind(), "pos", update.pos()));
    }
}

package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.ops.Call;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Places;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The operations that take, carry and restore snapshots. */
public final class SnapshotOps {
    private final Session session;
    private final Map<String, Transfers> transfersByToken = new HashMap<>();
    private long taken;

    public SnapshotOps(Session session) {
        this.session = session;
    }

    public void addTo(Operations operations) {
        operations.add("snapshot", this::snapshot);
        operations.add(
                "transfer.get",
                call -> piece(call, call.args().string("transfer"), call.args().count("offset")));
        operations.add("transfer.put", this::put);
        operations.addJob(
                "restore",
                call -> new Restore(
                        session,
                        operations,
                        call,
                        transfers(call).take(call.args().string("transfer"))));
    }

    private JsonObject snapshot(Call call) {
        World world = Places.world(session, call.args());
        Scope scope = call.args()
                .box()
                .map(box -> Scope.ofBox(world.dimension(), box))
                .orElseGet(() -> Scope.ofDimension(world));
        scope.chunks().forEach(chunk -> Places.requireLoaded(world, chunk));
        Packer.Packed file = new SnapshotWriter(session, world, scope).write();
        String name = "snapshot-" + ++taken;
        int size = store(call, name, 0, file.bytes());
        return Json.extend(piece(call, name, 0), "transfer", name, "size", size, "sha256", file.sha256());
    }

    private JsonObject piece(Call call, String name, int offset) {
        return Json.object(
                "data", Base64.getEncoder().encodeToString(transfers(call).get(name, offset)));
    }

    private JsonObject put(Call call) {
        Args args = call.args();
        return Json.object(
                "size", store(call, args.string("transfer"), args.count("offset"), decode(args.string("data"))));
    }

    private int store(Call call, String name, int offset, byte[] bytes) {
        Transfers transfers = transfers(call);
        // Schedule a clean-up, so that an abandoned transfer is freed even if no call follows.
        CompletableFuture.delayedExecutor(Transfers.LIFETIME.toSeconds() + 1, TimeUnit.SECONDS, session.game()::execute)
                .execute(transfers::expire);
        return transfers.put(name, offset, bytes);
    }

    private Transfers transfers(Call call) {
        return transfersByToken.computeIfAbsent(call.grant().name(), _ -> new Transfers(InstantSource.system()));
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw Refusal.badArgument("data is not base64.", "Encode each piece by itself.");
        }
    }
}

package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.Phase;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.ops.Call;
import dev.tickproof.core.ops.Job;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.player.Operator;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Operation;
import dev.tickproof.core.schema.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@code restore} operation. It parses the snapshot off the server thread and waits for its chunks. It then writes
 * and verifies between two ticks, so it never needs to freeze the game.
 */
final class Restore implements Job {
    private static final Logger LOGGER = LoggerFactory.getLogger(Restore.class);

    /** Long enough for a small snapshot to be read, which then need not wait for a tick. */
    private static final long READ_WAIT_MILLIS = 20;

    private final Session session;
    private final Operations operations;
    private final Call call;
    private final boolean applies;
    private final CompletableFuture<String> sha256;
    private final CompletableFuture<Snapshot> reading;
    private final JsonObject report = Json.object("expected", null, "found", null, "plan", null, "rolled_back", null);
    private Destination destination;
    private boolean committed;

    Restore(Session session, Operations operations, Call call, byte[] packed) {
        this.session = session;
        this.operations = operations;
        this.call = call;
        applies = call.args().flag("apply");
        if (applies && !call.args().has("instance")) {
            throw Refusal.badArgument(
                    "apply needs the instance that you mean to write to.", "Pass instance; state gives it.");
        }
        Operation spawnOperator = session.catalog().get("operator.spawn");
        // Off the server thread, so that a large file does not stop the game.
        CompletableFuture<List<byte[]>> lines = CompletableFuture.supplyAsync(() -> Lines.unpack(packed));
        reading = lines.thenApply(all -> new SnapshotReader(all, spawnOperator).read());
        sha256 = lines.thenApply(Lines::sha256);
    }

    @Override
    public Optional<JsonObject> advance(boolean ran) {
        try {
            return snapshot().filter(this::prepare).map(applies ? this::apply : this::dryRun);
        } catch (Failure failure) {
            return Optional.of(conclude("failed", failure.fault(), failure.getMessage()));
        }
    }

    @Override
    public void release() {
        if (applies && destination != null && !committed) {
            destination.setForced(false);
        }
    }

    private Optional<Snapshot> snapshot() {
        try {
            return Optional.ofNullable(reading.copy()
                    .completeOnTimeout(null, READ_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .join());
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Returns whether all is ready. A dry run forces no chunk, and so waits for none. */
    private boolean prepare(Snapshot snapshot) {
        if (destination == null) {
            report.add("expected", snapshot.summary());
            destination = new Destination(session, call.args(), snapshot.scope());
            if (applies) {
                destination.setForced(true);
            }
        }
        return !applies || destination.isLoaded();
    }

    private RestoreTransaction plan(Snapshot snapshot) {
        RestoreTransaction transaction = new RestoreTransaction(destination.world(), snapshot, call.args());
        report.add("plan", Json.extend(transaction.plan(), "chunks", destination.chunksToForce()));
        return transaction;
    }

    private JsonObject dryRun(Snapshot snapshot) {
        plan(snapshot);
        String caveat = destination.chunksToForce() == 0 ? "" : " Chunks that are not loaded could not be looked into.";
        return conclude("dry-run", null, "Every check passed, and nothing was written." + caveat);
    }

    private JsonObject apply(Snapshot snapshot) {
        RestoreTransaction transaction = plan(snapshot);
        List<Operator> operators = session.players().operators();
        try {
            write(snapshot, transaction);
        } catch (RuntimeException e) {
            Json.extend(report, "rolled_back", undo(transaction, operators));
            throw e instanceof Failure
                    ? e
                    : new Failure(
                            Fault.PARTIAL_FAILURE, Operations.refusalFor(e).getMessage());
        }
        committed = true;
        snapshot.scope().boxes().forEach(box -> session.recorder().clearPendingUpdates(destination.world(), box));
        if (!snapshot.isAtRest()) {
            return conclude(
                    "unverified",
                    null,
                    "Blocks, NBT and tick order read back alike, but the snapshot was taken with updates pending or"
                            + " pistons moving, so the machine may not go on alike.");
        }
        return conclude("ok", null, "Blocks, NBT and tick order read back as in the snapshot.");
    }

    private void write(Snapshot snapshot, RestoreTransaction transaction) {
        edit(transaction::apply);
        if (snapshot.contents().matchesWorld(destination.world(), snapshot.scope())) {
            report.add("found", snapshot.summary());
        } else {
            Contents found = Contents.read(destination.world(), snapshot.scope());
            report.add("found", found.summary());
            Comparison.requireSame(snapshot.contents(), found);
        }
        for (Args operator : snapshot.operators()) {
            operations.run("operator.spawn", new Call(operator, call.grant(), call.peer(), call.link()));
        }
    }

    private boolean undo(RestoreTransaction transaction, List<Operator> operators) {
        try {
            edit(transaction::undo);
            session.players().operators().forEach(session.players()::remove);
            operators.forEach(session.players()::put);
            session.persist();
            return transaction.isUndone();
        } catch (RuntimeException e) {
            LOGGER.error("A failed restore could not be undone", e);
            return false;
        }
    }

    /**
     * Runs writes in an edit scope, so that changes with no hook, such as a chest's items, get this call as their
     * cause.
     */
    private void edit(Runnable writes) {
        session.guard().enter("restore", () -> session.recorder().enterEdit(call.link()));
        try {
            if (session.log().phase() == Phase.RESTORE) {
                // Logging every removed and added entity would cost more than the restore. The `restore` event replaces
                // them.
                session.recorder().unwatched(writes);
            } else {
                writes.run();
            }
        } finally {
            session.raiseRevision();
            session.guard().timed("restore", session.causes()::leave);
        }
    }

    private JsonObject conclude(String verdict, Fault fault, String reason) {
        JsonObject value = Json.object(
                "verdict", verdict,
                "fault", fault,
                "reason", reason,
                "fix", fault == null ? null : fault.fix(),
                "sha256", sha256.join());
        report.asMap().forEach(value::add);
        session.causes().note(EventType.RESTORE, call.link(), value);
        return value;
    }
}

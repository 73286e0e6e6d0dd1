package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Operation;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.snapshot.SnapshotOps;
import dev.tickproof.core.state.Grant;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins each declared operation to its code, and applies the checks that all of them share. */
public final class Operations {
    private static final Logger LOGGER = LoggerFactory.getLogger(Operations.class);

    private final Session session;
    private final Map<String, Function<Call, JsonObject>> handlers = new HashMap<>();
    private final Map<String, Function<Call, Job>> jobs = new HashMap<>();

    public Operations(Session session) {
        this.session = session;
        new LookOps(session).addTo(this);
        new PlayerOps(session).addTo(this);
        new EditOps(session).addTo(this);
        new ClockOps(session).addTo(this);
        new LogOps(session).addTo(this);
        new RunOps(session).addTo(this);
        new TokenOps(session).addTo(this);
        new SnapshotOps(session).addTo(this);
        Batch batch = new Batch(session, this);
        add(Batch.NAME, batch::run);
        addJob("timeline", call -> new Timeline(session, batch, call));
    }

    public void add(String name, Function<Call, JsonObject> handler) {
        handlers.put(session.catalog().get(name).name(), handler);
    }

    public void addJob(String name, Function<Call, Job> starter) {
        jobs.put(session.catalog().get(name).name(), starter);
    }

    /** Throws if an operation is declared but has no handler, so that the server fails as it starts. */
    public void requireComplete() {
        List<String> missing = session.catalog().all().stream()
                .map(Operation::name)
                .filter(name -> !handlers.containsKey(name) && !isJob(name))
                .toList();
        if (!missing.isEmpty()) {
            throw new IllegalStateException("Declared but not implemented: " + missing);
        }
    }

    /** Whether a call writes, decided before its arguments are checked. A batch writes if any of its items does. */
    public boolean writes(String name, JsonObject params) {
        return Batch.NAME.equals(name)
                ? Batch.namesIn(params).anyMatch(session.catalog()::isWrite)
                : session.catalog().isWrite(name);
    }

    public boolean isJob(String name) {
        return jobs.containsKey(name);
    }

    /** Checks that the operation exists, that the token may use it and that the arguments fit. */
    public Args validate(String name, JsonObject params, Grant grant) {
        Operation operation = session.catalog().get(name);
        requireAllowed(grant, name);
        Args args = operation.check(params);
        PlotLimits.requireOverworld(grant, args);
        // `resolve` is not counted, so a client that lost the reply to its last allowed call can still learn the
        // outcome.
        if (!"resolve".equals(name) && !session.tokens().countCalls(grant, 1)) {
            throw new Refusal(
                    Refusal.Code.CALL_LIMIT,
                    "The token " + grant.name() + " has used its " + grant.maxCalls() + " calls.",
                    "Ask the evaluator for a higher limit.");
        }
        return args;
    }

    public JsonObject run(String name, Call call) {
        checkRevision(call.args());
        boolean edits = session.catalog().isWrite(name) && !Batch.NAME.equals(name);
        return inScope(call, edits, () -> handlers.get(name).apply(call));
    }

    public Job start(String name, Call call) {
        checkRevision(call.args());
        return inScope(call, true, () -> jobs.get(name).apply(call));
    }

    /** Converts an exception from an operation into the refusal that its caller gets. */
    public static Refusal refusalFor(Throwable error) {
        if (error instanceof Refusal refusal) {
            return refusal;
        }
        if (error instanceof GameRefusal) {
            return new Refusal(
                    Refusal.Code.UNSUPPORTED, error.getMessage(), "Check the name, or use an engine that has it.");
        }
        if (error instanceof UncheckedIOException) {
            return new Refusal(
                    Refusal.Code.DISK_FAILED,
                    error.getMessage() + " (" + error.getCause() + ").",
                    "Free the server's disk, or make its folder writable.");
        }
        LOGGER.error("A call failed", error);
        return new Refusal(
                Refusal.Code.INTERNAL,
                "The call failed part-way: " + error,
                "See the server's log, and check the world before going on.");
    }

    static void requireAllowed(Grant grant, String name) {
        if (!grant.allows(name)) {
            throw new Refusal(
                    Refusal.Code.FORBIDDEN,
                    "The token " + grant.name() + " may not use " + name + ".",
                    "It may use: " + String.join(", ", grant.operations()) + ".");
        }
    }

    private void checkRevision(Args args) {
        if (args.has(Operation.EXPECT_REVISION) && args.whole(Operation.EXPECT_REVISION) != session.revision()) {
            throw new Refusal(
                    Refusal.Code.STALE_REVISION,
                    "The world is at revision " + session.revision() + ", not " + args.whole(Operation.EXPECT_REVISION)
                            + ".",
                    "Look again, then repeat the call with the new revision.");
        }
    }

    private <T> T inScope(Call call, boolean edits, Supplier<T> body) {
        if (edits) {
            session.guard().enter("call", () -> session.recorder().enterEdit(call.link()));
        } else {
            session.causes().enter(call::link);
        }
        try {
            T value = body.get();
            if (edits) {
                session.raiseRevision();
            }
            return value;
        } finally {
            session.guard().timed("call", session.causes()::leave);
        }
    }
}

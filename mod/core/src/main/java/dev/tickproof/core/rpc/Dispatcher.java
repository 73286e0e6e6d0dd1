package dev.tickproof.core.rpc;

import com.google.gson.JsonObject;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.ops.Call;
import dev.tickproof.core.ops.Job;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.rpc.PendingReplies.Reply;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.watchdog.Activity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs calls on the server thread: once each, in order, and one write at a time. */
public final class Dispatcher {
    /** How long the writes that queued up behind a job may run before the game gets its next tick. */
    private static final Duration CATCH_UP_SLICE = Duration.ofMillis(50);

    /** The one write that does not wait, since what it would wait for may be the calls that it is meant to end. */
    private static final String REVOKE = "token.revoke";

    private final Session session;
    private final Operations operations;
    private final Receipts receipts;
    private final CallHistory history = new CallHistory();
    private final Subscriptions subscriptions;
    private final Deque<Accepted> waitingWrites = new ArrayDeque<>();
    private Active active;
    private boolean stopped;

    /** {@code onDone} frees the request's place in the queue. */
    private record Accepted(Request request, Grant grant, Reply caller, boolean writes, Runnable onDone) {}

    private record Active(Accepted accepted, Link link, Job job) {}

    public Dispatcher(Session session, Operations operations) throws IOException {
        this.session = session;
        this.operations = operations;
        receipts = new Receipts(session);
        subscriptions = new Subscriptions(session);
        subscriptions.addTo(operations);
        operations.add(
                "resolve",
                call -> history.resolve(call.grant().name(), call.args().string("id")));
        history.loadEarlierIds(session.log(), new UsedIdsFile(session.folder().resolve("used-ids.bin")));
    }

    public void tickEnded(boolean ran) {
        if (active != null) {
            advance(ran);
        }
        // During a job the log is flushed only with the receipt, which saves a system call on every tick.
        if (active == null) {
            session.log().flush();
        }
        subscriptions.afterTick();
    }

    /** Refuses every call that is running or waiting. */
    public void stop() {
        stopped = true;
        if (active != null) {
            finishJob(null, stopping("was cut short"));
        }
        while (!waitingWrites.isEmpty()) {
            run(waitingWrites.remove());
        }
    }

    void accept(Request request, Grant grant, Reply caller, Runnable onDone) {
        Accepted accepted =
                new Accepted(request, grant, caller, operations.writes(request.method(), request.params()), onDone);
        if (caller.isSent() || !isNew(accepted)) {
            onDone.run();
        } else if (accepted.writes()
                && !REVOKE.equals(request.method())
                && (active != null || !waitingWrites.isEmpty())) {
            waitingWrites.add(accepted);
        } else {
            run(accepted);
        }
    }

    private boolean isNew(Accepted accepted) {
        Request request = accepted.request();
        try {
            return history.open(accepted.grant().name(), request, accepted.caller());
        } catch (Refusal refusal) {
            accepted.caller().send(Replies.error(request.wireId(), refusal));
            return false;
        }
    }

    private void run(Accepted accepted) {
        Request request = accepted.request();
        String outer = session.log().swapDuring(request.id());
        Link link = receipts.begin(request, accepted.grant().name(), accepted.writes());
        if (receipts.auditFailed()) {
            session.log().swapDuring(outer);
            reply(accepted, Replies.error(request.wireId(), receipts.auditFailure("The call did not run.")));
            return;
        }
        String reply = null;
        try {
            Call call = validate(accepted, link);
            if (operations.isJob(request.method())) {
                active = new Active(accepted, link, watched(link, () -> operations.start(request.method(), call)));
            } else {
                reply = receipts.succeed(request, link, watched(link, () -> operations.run(request.method(), call)));
            }
        } catch (RuntimeException | StackOverflowError e) {
            reply = receipts.refuse(request, link, Operations.refusalFor(e));
        }
        if (reply == null) {
            // Outside the try block: a job sends its own reply, and the catch must not send a second.
            advance(false);
        } else {
            session.log().swapDuring(outer);
            reply(accepted, reply);
        }
    }

    private Call validate(Accepted accepted, Link link) {
        if (stopped) {
            throw stopping("did not run");
        }
        Grant grant = currentGrant(accepted);
        Request request = accepted.request();
        return new Call(
                operations.validate(request.method(), request.params(), grant),
                grant,
                accepted.caller().client(),
                link);
    }

    /** The token may have been withdrawn or narrowed since the call came. */
    private Grant currentGrant(Accepted accepted) {
        return session.tokens()
                .byHash(accepted.grant().sha256())
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.FORBIDDEN, "The token was withdrawn.", "Ask the evaluator for a new one."));
    }

    private <T> T watched(Link call, Supplier<T> work) {
        return session.watchdog().during(Activity.call(call.seq()), work);
    }

    private void advance(boolean ran) {
        Optional<JsonObject> value = Optional.empty();
        Refusal refusal = null;
        Link link = active.link();
        session.causes().enter(() -> link);
        try {
            currentGrant(active.accepted());
            value = watched(link, () -> active.job().advance(ran));
        } catch (RuntimeException | StackOverflowError e) {
            refusal = Operations.refusalFor(e);
        } finally {
            session.causes().leave();
        }
        if (value.isPresent() || refusal != null) {
            finishJob(value.orElse(null), refusal);
            session.game().execute(this::runWaitingWrites);
        }
    }

    private void finishJob(JsonObject value, Refusal refusal) {
        Active finished = active;
        active = null;
        session.guard().run("release", finished.job()::release);
        Request request = finished.accepted().request();
        String reply = refusal == null
                ? receipts.succeed(request, finished.link(), value)
                : receipts.refuse(request, finished.link(), refusal);
        session.log().swapDuring(null);
        reply(finished.accepted(), reply);
    }

    private void runWaitingWrites() {
        long deadline = System.nanoTime() + CATCH_UP_SLICE.toNanos();
        while (active == null && !waitingWrites.isEmpty()) {
            if (System.nanoTime() - deadline > 0) {
                session.game().execute(this::runWaitingWrites);
                return;
            }
            run(waitingWrites.remove());
        }
    }

    private void reply(Accepted accepted, String reply) {
        accepted.onDone().run();
        history.close(accepted.grant().name(), accepted.request(), reply);
    }

    private static Refusal stopping(String outcome) {
        return new Refusal(
                Refusal.Code.INTERRUPTED,
                "The server is stopping, and the call " + outcome + ".",
                "Start the server again, and look at the world before going on.");
    }
}

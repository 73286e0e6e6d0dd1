package dev.tickproof.core.rpc;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.Throttle;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Authenticates and parses requests from both transports, and queues them for the server thread. */
public final class RequestIntake {
    private static final long MAX_QUEUED_CHARS = Request.MAX_BYTES;
    /**
     * The approximate memory of a parsed request beyond its text. It limits the queue to about 30,000 small requests.
     */
    private static final int REQUEST_OVERHEAD = 2048;

    private final Session session;
    private final Dispatcher dispatcher;
    private final AtomicLong queuedChars = new AtomicLong();
    private final PendingReplies pending = new PendingReplies();
    private final Throttle denials = new Throttle();

    public RequestIntake(Session session, Dispatcher dispatcher) {
        this.session = session;
        this.dispatcher = dispatcher;
    }

    /** Answers every request that waits, from any thread, while the server thread is stuck. */
    public void refuseWaiting(String cause) {
        pending.refuseAll(new Refusal(
                Refusal.Code.STALLED,
                cause,
                "Restart the server, and correct the probe. A call that had begun goes on if the probe returns."));
    }

    Optional<Grant> authenticate(String token) {
        return session.tokens().byHash(Sha256.hex(token));
    }

    void logDenial(String transport, String reason) {
        if (denials.tryAcquire("denial")) {
            session.game().execute(() -> {
                String running = session.log().swapDuring(null);
                session.log()
                        .append(
                                EventType.ACCESS_DENIED,
                                AuditLog.NO_SEQ,
                                Json.object("transport", transport, "reason", reason));
                session.log().swapDuring(running);
            });
        }
    }

    /**
     * Queues a message, or replies with an error. {@code atConnect} is looked up again, since it may have been revoked.
     */
    void receive(String text, Grant atConnect, Peer peer) {
        JsonElement id = JsonNull.INSTANCE;
        try {
            JsonElement message = Request.read(text);
            id = Request.idOf(message);
            enqueue(Request.of(message), text.length() + REQUEST_OVERHEAD, current(atConnect), peer);
        } catch (Refusal refusal) {
            peer.send(Replies.error(id, refusal));
        }
    }

    private Grant current(Grant atConnect) {
        Optional<Grant> grant = session.tokens().byHash(atConnect.sha256());
        if (grant.isEmpty()) {
            logDenial("websocket", "withdrawn token");
            throw new Refusal(
                    Refusal.Code.UNAUTHORIZED, "The token was withdrawn.", "Ask the evaluator for a new one.");
        }
        return grant.get();
    }

    private void enqueue(Request request, int weight, Grant grant, Peer peer) {
        if (queuedChars.getAndAdd(weight) >= MAX_QUEUED_CHARS) {
            queuedChars.addAndGet(-weight);
            throw new Refusal(
                    Refusal.Code.BUSY,
                    "Too many calls are waiting, and this one did not run.",
                    "Wait for some replies, then send it again.");
        }
        PendingReplies.Reply reply = pending.add(request.wireId(), peer);
        session.game().execute(() -> dispatcher.accept(request, grant, reply, () -> queuedChars.addAndGet(-weight)));
    }
}

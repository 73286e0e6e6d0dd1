package dev.tickproof.core.rpc;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.schema.Refusal;

/** Logs the {@code call} and {@code result} events of a call, and builds the reply whose receipt names them. */
final class Receipts {
    private final Session session;
    private final AuditLog log;

    Receipts(Session session) {
        this.session = session;
        this.log = session.log();
    }

    /**
     * Logs the {@code call} event. For a write it is flushed first, so a crash cannot hide that the call may have run.
     */
    Link begin(Request request, String token, boolean writes) {
        JsonObject data = Json.object(
                "id", request.id(),
                "token", token,
                "op", request.method(),
                "writes", writes,
                "args_sha256", request.argsHash());
        Link call = session.causes().logged(EventType.CALL, null, data);
        if (writes) {
            log.flush();
        }
        return call;
    }

    String succeed(Request request, Link call, JsonObject value) {
        String text = JsonText.canonical(value);
        JsonObject receipt = end(request, call, null, text);
        return auditFailed() ? unproven(request) : Replies.result(request.wireId(), receipt, text);
    }

    String refuse(Request request, Link call, Refusal refusal) {
        JsonObject receipt = end(request, call, refusal.code(), JsonText.canonical(Replies.hashedPart(refusal)));
        return auditFailed() ? unproven(request) : Replies.errorWithReceipt(request.wireId(), refusal, receipt);
    }

    boolean auditFailed() {
        return log.status() == AuditLog.Status.FAILED;
    }

    /** Returns the refusal for a failed audit log. {@code consequence} says whether the call ran. */
    Refusal auditFailure(String consequence) {
        return new Refusal(
                Refusal.Code.AUDIT_FAILED,
                "The audit log cannot be written (" + log.failure() + "). " + consequence,
                "Free the disk or make it writable, then restart the server.");
    }

    private String unproven(Request request) {
        return Replies.error(request.wireId(), auditFailure("The call may have run, and has no receipt."));
    }

    private JsonObject end(Request request, Link call, Refusal.Code error, String hashed) {
        JsonObject data = Json.object(
                "id",
                request.id(),
                "error",
                error,
                "result_sha256",
                Sha256.hex(hashed),
                "revision",
                session.revision());
        long last = session.causes().note(EventType.RESULT, call, data);
        log.flush();
        return Json.object(
                "call", request.id(),
                "engine", session.game().engine(),
                "instance", session.config().instance(),
                "session", log.session(),
                "time", session.game().gameTime(),
                "revision", session.revision(),
                "first_seq", call.seq(),
                "last_seq", last,
                "head", log.head());
    }
}

package dev.tickproof.core.schema;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;

/** A call that is turned down: a stable code, the cause as its message, and what to do next. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** docs/protocol.md explains each. */
    public enum Code {
        BAD_REQUEST,
        UNAUTHORIZED,
        ID_REUSED,
        EARLIER_SESSION,
        FORGOTTEN,
        BUSY,
        AUDIT_FAILED,
        UNKNOWN_OPERATION,
        BAD_ARGUMENT,
        FORBIDDEN,
        CALL_LIMIT,
        STALE_REVISION,
        NOT_FOUND,
        OUT_OF_REACH,
        NOT_LOADED,
        UNSUPPORTED,
        WRONG_STATE,
        PROBE_FAILED,
        STALLED,
        DISK_FAILED,
        TIMEOUT,
        INTERRUPTED,
        INTERNAL
    }

    private final Code code;
    private final String fix;
    private final transient JsonObject details;

    public Refusal(Code code, String cause, String fix) {
        this(code, cause, fix, new JsonObject());
    }

    /** {@code details} are sent in the error's {@code data}, beside the code and the fix. */
    public Refusal(Code code, String cause, String fix, JsonObject details) {
        super(cause, null, false, false);
        this.code = code;
        this.fix = fix;
        this.details = details;
    }

    public static Refusal badArgument(String cause, String fix) {
        return new Refusal(Code.BAD_ARGUMENT, cause, fix);
    }

    /** Returns this refusal with the failed part of a larger call named, such as an item of a batch. */
    public Refusal within(String part, JsonObject moreDetails) {
        details.entrySet().forEach(entry -> moreDetails.add(entry.getKey(), entry.getValue()));
        return new Refusal(code, part + ": " + getMessage(), fix, moreDetails);
    }

    public Code code() {
        return code;
    }

    public JsonObject data() {
        return Json.extend(details.deepCopy(), "code", code, "fix", fix);
    }
}

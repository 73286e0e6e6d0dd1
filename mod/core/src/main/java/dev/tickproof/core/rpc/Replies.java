package dev.tickproof.core.rpc;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Secrets;

/** The JSON-RPC messages that the server sends. Values that are already text are not printed a second time. */
final class Replies {
    private static final int INVALID_REQUEST = -32_600;
    private static final int METHOD_NOT_FOUND = -32_601;
    private static final int INVALID_PARAMS = -32_602;
    private static final int INTERNAL_ERROR = -32_603;
    private static final int SERVER_ERROR = -32_000;

    private Replies() {}

    static String result(JsonElement id, JsonObject receipt, String value) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + JsonText.compact(id) + ",\"result\":{\"receipt\":"
                + JsonText.compact(receipt) + ",\"value\":" + value + "}}";
    }

    /** An error without a receipt, for a request that was refused before it became a call. */
    static String error(JsonElement id, Refusal refusal) {
        return error(id, refusal, refusal.data());
    }

    static String errorWithReceipt(JsonElement id, Refusal refusal, JsonObject receipt) {
        return error(id, refusal, Json.extend(refusal.data(), "receipt", receipt));
    }

    /** The part of a refusal that {@code result_sha256} covers. */
    static JsonObject hashedPart(Refusal refusal) {
        return Json.object("code", refusal.code(), "message", message(refusal));
    }

    static String notification(String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"method\":\"" + method + "\",\"params\":" + params + "}";
    }

    private static String error(JsonElement id, Refusal refusal, JsonObject data) {
        int code = switch (refusal.code()) {
            case BAD_REQUEST -> INVALID_REQUEST;
            case UNKNOWN_OPERATION -> METHOD_NOT_FOUND;
            case BAD_ARGUMENT -> INVALID_PARAMS;
            case INTERNAL -> INTERNAL_ERROR;
            default -> SERVER_ERROR;
        };
        JsonObject error = Json.object("code", code, "message", message(refusal), "data", data);
        return JsonText.compact(Json.object("jsonrpc", "2.0", "id", id, "error", error));
    }

    private static String message(Refusal refusal) {
        return Secrets.blank(refusal.getMessage());
    }
}

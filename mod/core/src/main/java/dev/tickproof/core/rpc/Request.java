package dev.tickproof.core.rpc;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Secrets;
import java.util.regex.Pattern;

/** A well-formed JSON-RPC request. {@code wireId} is its id as it came, and {@code id} the same as text. */
record Request(JsonElement wireId, String id, String method, JsonObject params, String argsHash) {
    static final int MAX_BYTES = 64 << 20;

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.:-]{1,128}");

    /** Parses a message as JSON, without checking that it is a request. */
    static JsonElement read(String text) {
        try {
            return Json.parse(text);
        } catch (JsonParseException e) {
            throw malformed("The message is not JSON, or is nested deeper than " + Json.MAX_NESTING + " levels.");
        }
    }

    /** Returns the id for the reply to a message, or JSON null if it has no valid id. */
    static JsonElement idOf(JsonElement message) {
        JsonElement id = message instanceof JsonObject object ? object.get("id") : null;
        boolean valid = Json.isString(id)
                ? isName(id)
                : Json.isNumber(id) && id.getAsString().matches("-?\\d{1,18}");
        return valid ? id : JsonNull.INSTANCE;
    }

    static Request of(JsonElement message) {
        if (!(message instanceof JsonObject object) || !Json.of("2.0").equals(object.get("jsonrpc"))) {
            throw malformed("The message is not one JSON-RPC 2.0 request. For several calls there is batch.");
        }
        JsonElement id = idOf(message);
        if (id.isJsonNull()) {
            throw malformed("The id must be an integer, or 1 to 128 of A-Z a-z 0-9 _ . : - and no token.");
        }
        if (!Json.isString(object.get("method")) || !isName(object.get("method"))) {
            throw malformed("The method must be an operation's name.");
        }
        if (!(object.asMap().getOrDefault("params", new JsonObject()) instanceof JsonObject params)) {
            throw malformed("params must be an object: arguments go by name.");
        }
        return new Request(
                id,
                id.getAsString(),
                object.get("method").getAsString(),
                params,
                Sha256.hex(JsonText.canonical(params)));
    }

    /** Ids and methods are logged as they are, so neither may hold a token. */
    private static boolean isName(JsonElement value) {
        String text = value.getAsString();
        return NAME.matcher(text).matches() && Secrets.blank(text).equals(text);
    }

    private static Refusal malformed(String cause) {
        return new Refusal(
                Refusal.Code.BAD_REQUEST,
                cause,
                "Send {\"jsonrpc\": \"2.0\", \"id\": ID, \"method\": NAME, \"params\": {...}}.");
    }
}

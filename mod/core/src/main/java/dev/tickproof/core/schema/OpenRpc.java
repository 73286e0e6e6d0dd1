package dev.tickproof.core.schema;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import java.util.List;
import java.util.Map;

/** Describes the operations as an OpenRPC document, for clients that are not ours. */
public final class OpenRpc {
    private OpenRpc() {}

    public static JsonObject describe(Catalog catalog) {
        ResultSchema results = new ResultSchema(catalog.shapes());
        return Json.object(
                "openrpc", "1.3.2",
                "info", Json.object("title", "Tickproof", "version", catalog.version()),
                "methods",
                        catalog.all().stream()
                                .map(each -> method(each, results))
                                .toList(),
                "components", Json.object("schemas", results.named()));
    }

    private static JsonObject method(Operation operation, ResultSchema results) {
        List<JsonObject> params = operation.params().entrySet().stream()
                .map(entry -> Json.object(
                        "name", entry.getKey(),
                        "required", entry.getValue().required(),
                        "schema", schema(entry.getValue())))
                .toList();
        JsonObject reply = Json.object(
                "type",
                "object",
                "required",
                List.of("receipt", "value"),
                "properties",
                Json.object("receipt", ResultSchema.type("Receipt"), "value", results.of(operation.result())));
        return Json.object(
                "name", operation.name(),
                "description", operation.doc(),
                "paramStructure", "by-name",
                "params", params,
                "result",
                        Json.object(
                                "name",
                                "reply",
                                "description",
                                "The operation's value, and its receipt.",
                                "schema",
                                reply),
                "x-writes", operation.writes());
    }

    private static JsonObject schema(Param param) {
        JsonObject schema = switch (param.type()) {
            case STRING ->
                param.choices() == null
                        ? Json.object("type", "string", "maxLength", param.max())
                        : Json.object("type", "string", "enum", param.choices());
            case INTEGER, NUMBER -> Json.object("type", param.type(), "minimum", param.min(), "maximum", param.max());
            case BOOLEAN -> Json.object("type", "boolean");
            case UUID -> Json.object("type", "string", "format", "uuid");
            case POS -> triple("integer");
            case POINT -> triple("number");
            case LIST -> Json.object("type", "array", "maxItems", param.max(), "items", schema(param.item()));
            case OBJECT -> object(param.fields());
            case JSON -> new JsonObject();
        };
        if (param.doc() != null) {
            schema.addProperty("description", param.doc());
        }
        if (param.fallback() != null) {
            schema.add("default", param.fallback());
        }
        return schema;
    }

    private static JsonObject triple(String type) {
        JsonObject coordinate =
                Json.object("type", type, "minimum", -Param.MAX_HORIZONTAL, "maximum", Param.MAX_HORIZONTAL);
        return Json.object("type", "array", "minItems", 3, "maxItems", 3, "items", coordinate);
    }

    private static JsonObject object(Map<String, Param> fields) {
        JsonObject properties = new JsonObject();
        fields.forEach((name, field) -> properties.add(name, schema(field)));
        List<String> required = fields.keySet().stream()
                .filter(name -> fields.get(name).required())
                .toList();
        return Json.object(
                "type", "object", "properties", properties, "required", required, "additionalProperties", false);
    }
}

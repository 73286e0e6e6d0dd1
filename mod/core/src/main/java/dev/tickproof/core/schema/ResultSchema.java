package dev.tickproof.core.schema;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns declared results into JSON Schema. A shape maps each key to {@code TYPE[]|null?: meaning}, where {@code ?} marks
 * a key that may be absent. The key {@code ...} takes in another shape's keys, all optional if its name ends in {@code ?}.
 */
record ResultSchema(Map<String, Map<String, String>> shapes) {

    JsonObject named() {
        JsonObject schemas = new JsonObject();
        shapes.forEach((name, shape) -> schemas.add(name, of(shape)));
        return schemas;
    }

    JsonObject of(Map<String, String> shape) {
        JsonObject properties = new JsonObject();
        List<String> required = new ArrayList<>();
        collect(shape, properties, required);
        return Json.object("type", "object", "properties", properties, "required", required);
    }

    private void collect(Map<String, String> shape, JsonObject properties, List<String> required) {
        shape.forEach((key, text) -> {
            String[] parts = text.split(": ", 2);
            boolean optional = parts[0].endsWith("?");
            String type = parts[0].replace("?", "");
            if ("...".equals(key)) {
                collect(shapes.get(type), properties, optional ? new ArrayList<>() : required);
                return;
            }
            properties.add(key, parts.length == 1 ? type(type) : Json.extend(type(type), "description", parts[1]));
            if (!optional) {
                required.add(key);
            }
        });
    }

    static JsonObject type(String type) {
        if (type.endsWith("|null")) {
            return Json.object("anyOf", List.of(type(type.replace("|null", "")), type("null")));
        }
        if (type.endsWith("[]")) {
            return Json.object("type", "array", "items", type(type.substring(0, type.length() - 2)));
        }
        return switch (type) {
            case "string", "integer", "number", "boolean", "object", "null" -> Json.object("type", type);
            case "pos" -> type("integer[]");
            case "point" -> type("number[]");
            case "json" -> new JsonObject();
            default -> Json.object("$ref", "#/components/schemas/" + type);
        };
    }
}

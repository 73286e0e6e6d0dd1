package dev.tickproof.core.schema;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tickproof.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The form that a token's answers must have. Every part is optional, and an object may have keys that it does not name.
 *
 * @param types the JSON types that the value may have, with {@code integer} for a whole number
 * @param choices the strings that it may be, or the keys that it may have
 * @param required the keys that it must have
 * @param fields the form of the values of some keys
 * @param each the form of every entry of a list, or of every value of an object
 */
public record AnswerForm(
        List<String> types,
        List<String> choices,
        List<String> required,
        Map<String, AnswerForm> fields,
        AnswerForm each) {

    public AnswerForm {
        types = types == null ? List.of() : List.copyOf(types);
        choices = choices == null ? List.of() : List.copyOf(choices);
        required = required == null ? List.of() : List.copyOf(required);
        fields = Map.copyOf(Objects.requireNonNullElse(fields, Map.of()));
    }

    public static AnswerForm parse(JsonElement form) {
        try {
            return new Gson().fromJson(form, AnswerForm.class);
        } catch (JsonParseException e) {
            throw Refusal.badArgument(
                    "answer_form is no form: " + Param.quote(form) + ".",
                    "Pass an object with any of types, choices, required, fields and each.");
        }
    }

    /** Throws a refusal that names the first part of an answer that does not fit. */
    public void check(JsonElement value, String path) {
        if (!types.isEmpty() && types.stream().noneMatch(type -> hasType(value, type))) {
            throw misfit(path + " must be of the type " + String.join(" or ", types) + ", not " + Param.quote(value));
        }
        if (value instanceof JsonObject object) {
            checkObject(object, path);
        } else if (value instanceof JsonArray list && each != null) {
            for (int i = 0; i < list.size(); i++) {
                each.check(list.get(i), path + "[" + i + "]");
            }
        } else if (Json.isString(value)) {
            checkChoice(value.getAsString(), path);
        }
    }

    private void checkObject(JsonObject object, String path) {
        for (String key : required) {
            if (!object.has(key)) {
                throw misfit(path + " lacks the key \"" + key + "\"");
            }
        }
        object.asMap().forEach((key, value) -> {
            checkChoice(key, "a key of " + path);
            AnswerForm form = fields.getOrDefault(key, each);
            if (form != null) {
                form.check(value, path + "." + key);
            }
        });
    }

    private void checkChoice(String given, String path) {
        if (!choices.isEmpty() && !choices.contains(given)) {
            String listed = choices.stream().map(it -> '"' + it + '"').collect(Collectors.joining(", "));
            throw misfit(path + " must be one of " + listed + ", not " + Param.quote(Json.of(given)));
        }
    }

    private static boolean hasType(JsonElement value, String type) {
        return switch (type) {
            case "object" -> value.isJsonObject();
            case "array" -> value.isJsonArray();
            case "string" -> Json.isString(value);
            case "boolean" -> Json.isBoolean(value);
            case "number" -> Json.isNumber(value);
            case "integer" -> Json.isNumber(value) && value.getAsDouble() == Math.rint(value.getAsDouble());
            case "null" -> value.isJsonNull();
            default -> false;
        };
    }

    private static Refusal misfit(String why) {
        return Refusal.badArgument(
                "The answer is not in the form that the task gives: " + why + ".",
                "It was not handed in. Correct its form, and answer again.");
    }
}

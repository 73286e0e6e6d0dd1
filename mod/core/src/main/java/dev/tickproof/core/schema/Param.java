package dev.tickproof.core.schema;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.state.Secrets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One argument as {@code operations.json} declares it. {@code max} bounds a number's value, or a string's or list's
 * length.
 */
public record Param(
        Type type,
        String doc,
        boolean required,
        @SerializedName("default") JsonElement fallback,
        Long min,
        Long max,
        List<String> choices,
        Param item,
        Map<String, Param> fields) {

    static final int MAX_HORIZONTAL = 30_000_000;
    static final int MAX_VERTICAL = 20_000_000;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int MAX_QUOTED = 60;

    /** {@code POS} is a cell and {@code POINT} any place, both as {@code [x, y, z]}. */
    public enum Type {
        @SerializedName("string")
        STRING,
        @SerializedName("integer")
        INTEGER,
        @SerializedName("number")
        NUMBER,
        @SerializedName("boolean")
        BOOLEAN,
        @SerializedName("uuid")
        UUID,
        @SerializedName("pos")
        POS,
        @SerializedName("point")
        POINT,
        @SerializedName("list")
        LIST,
        @SerializedName("object")
        OBJECT,
        @SerializedName("json")
        JSON
    }

    /** Checks an object against its fields, and returns a copy with the defaults filled in. Null counts as absent. */
    static JsonObject checkFields(Map<String, Param> fields, JsonObject given, String prefix) {
        for (String key : given.keySet()) {
            if (!fields.containsKey(key)) {
                throw Refusal.badArgument(
                        "There is no argument " + prefix + quote(Json.of(key)) + ".",
                        fields.isEmpty() ? "Pass none." : "Use only: " + String.join(", ", fields.keySet()) + ".");
            }
        }
        JsonObject checked = new JsonObject();
        fields.forEach((name, param) -> {
            JsonElement value = given.get(name);
            if (value != null && !value.isJsonNull()) {
                checked.add(name, param.check(value, prefix + name));
            } else if (param.fallback != null) {
                checked.add(name, param.fallback);
            } else if (param.required) {
                throw Refusal.badArgument(prefix + name + " is missing.", "Pass " + param.expected() + ".");
            }
        });
        return checked;
    }

    /** A short form of a user's value, for a message. */
    public static String quote(JsonElement value) {
        String text = Secrets.blank(JsonText.compact(value));
        return text.length() <= MAX_QUOTED ? text : text.substring(0, MAX_QUOTED) + "...";
    }

    private JsonElement check(JsonElement value, String path) {
        if (!fits(value)) {
            throw Refusal.badArgument(path + " cannot be " + quote(value) + ".", "Pass " + expected() + ".");
        }
        if (type == Type.OBJECT) {
            return checkFields(fields, value.getAsJsonObject(), path + ".");
        }
        if (type == Type.LIST) {
            JsonArray checked = new JsonArray();
            value.getAsJsonArray().forEach(each -> checked.add(item.check(each, path + "[" + checked.size() + "]")));
            return checked;
        }
        return value;
    }

    private boolean fits(JsonElement value) {
        return switch (type) {
            case STRING ->
                Json.isString(value)
                        && (choices == null
                                ? value.getAsString().length() <= max
                                : choices.contains(value.getAsString()));
            case INTEGER, NUMBER -> isWithin(value, min, max, type == Type.INTEGER);
            case BOOLEAN -> Json.isBoolean(value);
            case UUID ->
                Json.isString(value) && UUID_TEXT.matcher(value.getAsString()).matches();
            case POS, POINT -> value instanceof JsonArray triple && isPlace(triple, type == Type.POS);
            case LIST -> value instanceof JsonArray list && list.size() <= max;
            case OBJECT -> value.isJsonObject();
            case JSON -> true;
        };
    }

    private String expected() {
        return switch (type) {
            case STRING ->
                choices == null ? "a string of at most " + max + " characters" : "one of " + String.join(", ", choices);
            case INTEGER -> "a whole number from " + min + " to " + max;
            case NUMBER -> "a number from " + min + " to " + max;
            case BOOLEAN -> "true or false";
            case UUID -> "a UUID with its dashes";
            case POS -> "[x, y, z] in whole numbers, inside the world";
            case POINT -> "[x, y, z] inside the world";
            case LIST -> "a list of at most " + max + " entries";
            case OBJECT -> "an object with " + String.join(", ", fields.keySet());
            case JSON -> "any JSON value but null";
        };
    }

    private static boolean isPlace(JsonArray triple, boolean whole) {
        return triple.size() == 3
                && isWithin(triple.get(0), -MAX_HORIZONTAL, MAX_HORIZONTAL, whole)
                && isWithin(triple.get(1), -MAX_VERTICAL, MAX_VERTICAL, whole)
                && isWithin(triple.get(2), -MAX_HORIZONTAL, MAX_HORIZONTAL, whole);
    }

    private static boolean isWithin(JsonElement value, long low, long high, boolean whole) {
        double number = Json.isNumber(value) ? value.getAsDouble() : Double.NaN;
        return number >= low && number <= high && (!whole || number == Math.rint(number));
    }
}

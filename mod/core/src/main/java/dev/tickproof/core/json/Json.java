package dev.tickproof.core.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Builds and parses JSON values. */
public final class Json {
    public static final int MAX_NESTING = 64;

    private static final int ROUGH_VALUE_CHARS = 8;

    private Json() {}

    /** An object from alternating keys and values, each value as {@link #of} takes it. */
    public static JsonObject object(Object... keysAndValues) {
        return extend(new JsonObject(), keysAndValues);
    }

    /** Adds alternating keys and values to the object, and returns it. */
    public static JsonObject extend(JsonObject object, Object... keysAndValues) {
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.add((String) keysAndValues[i], of(keysAndValues[i + 1]));
        }
        return object;
    }

    /** Converts a value as the protocol wants it: positions are triples, enums lower case, empty optionals null. */
    public static JsonElement of(Object value) {
        // The commonest types are tested first, because a switch on types is slow and this runs for every logged value.
        if (value instanceof String text) {
            return new JsonPrimitive(text);
        }
        if (value instanceof Integer || value instanceof Long || value instanceof Double) {
            return new JsonPrimitive((Number) value);
        }
        return value instanceof JsonElement element ? element : convert(value);
    }

    private static JsonElement convert(Object value) {
        return switch (value) {
            case null -> JsonNull.INSTANCE;
            // Converted through its text, so that 0.1f is not shown as 0.10000000149011612.
            case Float number -> new JsonPrimitive(Double.valueOf(number.toString()));
            case Number number -> new JsonPrimitive(number);
            case Boolean flag -> new JsonPrimitive(flag);
            case Vec3 v -> triple(v.x(), v.y(), v.z());
            case BlockPos pos -> triple(pos.x(), pos.y(), pos.z());
            case UUID uuid -> new JsonPrimitive(uuid.toString());
            case Enum<?> constant -> new JsonPrimitive(name(constant));
            case Optional<?> optional -> of(optional.orElse(null));
            case Iterable<?> values -> array(values);
            case Map<?, ?> map -> fromMap(map);
            default -> throw new IllegalArgumentException("No JSON form for " + value.getClass());
        };
    }

    public static JsonArray array(Iterable<?> values) {
        JsonArray array = new JsonArray();
        values.forEach(value -> array.add(of(value)));
        return array;
    }

    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Parses exactly one strict JSON value, nested no deeper than {@link #MAX_NESTING}. */
    public static JsonElement parse(String text) {
        JsonReader reader = new JsonReader(new StringReader(text));
        reader.setStrictness(Strictness.STRICT);
        reader.setNestingLimit(MAX_NESTING);
        try {
            JsonElement value = JsonParser.parseReader(reader);
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new JsonParseException("Text follows the value at " + reader.getPath());
            }
            return value;
        } catch (IOException e) {
            throw new JsonParseException(e);
        }
    }

    /** Parses JSON that core printed itself. It may wrap a caller's value, so {@link #MAX_NESTING} does not apply. */
    public static JsonElement parseOwn(String text) {
        return JsonParser.parseString(text);
    }

    /** Estimates the length of the value's JSON text without printing it. */
    public static long roughLength(JsonElement value) {
        long length = ROUGH_VALUE_CHARS;
        if (value instanceof JsonObject object) {
            for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
                length += entry.getKey().length() + roughLength(entry.getValue());
            }
        } else if (value instanceof JsonArray array) {
            for (JsonElement item : array) {
                length += roughLength(item);
            }
        } else if (isString(value)) {
            length += value.getAsString().length();
        }
        return length;
    }

    public static boolean isString(JsonElement value) {
        return value instanceof JsonPrimitive primitive && primitive.isString();
    }

    public static boolean isNumber(JsonElement value) {
        return value instanceof JsonPrimitive primitive && primitive.isNumber();
    }

    public static boolean isBoolean(JsonElement value) {
        return value instanceof JsonPrimitive primitive && primitive.isBoolean();
    }

    private static JsonArray triple(Number x, Number y, Number z) {
        JsonArray triple = new JsonArray(3);
        triple.add(x);
        triple.add(y);
        triple.add(z);
        return triple;
    }

    private static JsonObject fromMap(Map<?, ?> map) {
        JsonObject object = new JsonObject();
        map.forEach((key, value) -> object.add(of(key).getAsString(), of(value)));
        return object;
    }
}

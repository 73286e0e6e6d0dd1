package dev.tickproof.core.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Prints JSON in ASCII, to the byte as Python's {@code json.dumps} does with compact separators, so that anyone can
 * recompute a hash from a parsed value.
 */
public final class JsonText {
    private static final Comparator<Map.Entry<String, JsonElement>> BY_KEY =
            Map.Entry.comparingByKey(JsonText::compareCodePoints);

    private JsonText() {}

    /** With keys in the order in which they were added. */
    public static String compact(JsonElement value) {
        StringBuilder out = new StringBuilder();
        append(out, value);
        return out.toString();
    }

    /** With keys sorted: the form that is hashed. */
    public static String canonical(JsonElement value) {
        StringBuilder out = new StringBuilder();
        append(out, value, true);
        return out.toString();
    }

    public static void append(StringBuilder out, JsonElement value) {
        append(out, value, false);
    }

    private static void append(StringBuilder out, JsonElement value, boolean sorted) {
        switch (value) {
            case JsonPrimitive text when text.isString() -> appendString(out, text.getAsString());
            case JsonPrimitive number when number.isNumber() -> appendNumber(out, number.getAsNumber());
            case JsonPrimitive flag -> out.append(flag.getAsBoolean());
            case JsonObject object -> appendObject(out, object, sorted);
            case JsonArray array -> {
                out.append('[');
                for (int i = 0; i < array.size(); i++) {
                    append(i == 0 ? out : out.append(','), array.get(i), sorted);
                }
                out.append(']');
            }
            default -> out.append("null");
        }
    }

    private static void appendObject(StringBuilder out, JsonObject object, boolean sorted) {
        Collection<Map.Entry<String, JsonElement>> entries = object.entrySet();
        if (sorted) {
            List<Map.Entry<String, JsonElement>> copy = new ArrayList<>(entries);
            copy.sort(BY_KEY);
            entries = copy;
        }
        out.append('{');
        String separator = "";
        for (Map.Entry<String, JsonElement> entry : entries) {
            appendString(out.append(separator), entry.getKey());
            append(out.append(':'), entry.getValue(), sorted);
            separator = ",";
        }
        out.append('}');
    }

    private static void appendString(StringBuilder out, String text) {
        out.append('"');
        int plainFrom = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                out.append(text, plainFrom, i).append(escape(c));
                plainFrom = i + 1;
            }
        }
        out.append(text, plainFrom, text.length()).append('"');
    }

    private static String escape(char c) {
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            case '\b' -> "\\b";
            case '\f' -> "\\f";
            default -> "\\u" + HexFormat.of().toHexDigits(c);
        };
    }

    private static void appendNumber(StringBuilder out, Number number) {
        switch (number) {
            case Double real -> appendDouble(out, real);
            case Integer _, Long _ -> out.append(number.longValue());
            default -> {
                String parsed = number.toString();
                if (parsed.chars().allMatch(c -> c == '-' || Character.isDigit(c))) {
                    out.append("-0".equals(parsed) ? "0" : parsed);
                } else {
                    appendDouble(out, number.doubleValue());
                }
            }
        }
    }

    private static void appendDouble(StringBuilder out, double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            out.append('"').append(value).append('"');
        } else if (size == 0 || (size >= 1e-3 && size < 1e7)) {
            out.append(value);
        } else {
            out.append(value < 0 ? "-" : "").append(pythonSpelling(size));
        }
    }

    /** Outside this range Java turns to exponents earlier than Python does, and spells them differently. */
    private static String pythonSpelling(double size) {
        BigDecimal decimal = BigDecimal.valueOf(size).stripTrailingZeros();
        // Java prints two digits at least, where one identifies the smallest doubles.
        BigDecimal oneDigit = decimal.round(new MathContext(1));
        if (size < Double.MIN_NORMAL && oneDigit.doubleValue() == size) {
            decimal = oneDigit;
        }
        int exponent = decimal.precision() - decimal.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return decimal.toPlainString() + (decimal.scale() > 0 ? "" : ".0");
        }
        return decimal.movePointLeft(exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static int compareCodePoints(String a, String b) {
        boolean plain = a.codePointCount(0, a.length()) == a.length() && b.codePointCount(0, b.length()) == b.length();
        return plain
                ? a.compareTo(b)
                : Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    }
}

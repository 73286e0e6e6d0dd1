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
import java.util.function.UnaryOperator;

/**
 * Prints JSON in ASCII, to the byte as Python's {@code json.dumps} does with compact separators, so that anyone can
 * recompute a hash from a parsed value.
 */
public final class JsonText {
    private static final Comparator<Map.Entry<String, JsonElement>> BY_KEY =
            Map.Entry.comparingByKey(JsonText::compareCodePoints);
    private static final int USUAL_LENGTH = 256;

    private final StringBuilder out;
    private final boolean sorted;
    private final UnaryOperator<String> censor;

    private JsonText(StringBuilder out, boolean sorted, UnaryOperator<String> censor) {
        this.out = out;
        this.sorted = sorted;
        this.censor = censor;
    }

    /** Prints a value with its keys in the order in which they were added. */
    public static String compact(JsonElement value) {
        return print(value, false);
    }

    /** Prints a value with its keys sorted, which is the form that is hashed. */
    public static String canonical(JsonElement value) {
        return print(value, true);
    }

    /** Appends the {@link #compact} form, with every key and string passed through {@code censor}. */
    public static void append(StringBuilder out, JsonElement value, UnaryOperator<String> censor) {
        new JsonText(out, false, censor).value(value);
    }

    private static String print(JsonElement value, boolean sorted) {
        StringBuilder out = new StringBuilder(USUAL_LENGTH);
        new JsonText(out, sorted, UnaryOperator.identity()).value(value);
        return out.toString();
    }

    private void value(JsonElement value) {
        if (value instanceof JsonPrimitive primitive) {
            primitive(primitive);
        } else if (value instanceof JsonObject object) {
            object(object);
        } else if (value instanceof JsonArray array) {
            array(array);
        } else {
            out.append("null");
        }
    }

    private void primitive(JsonPrimitive value) {
        if (value.isString()) {
            string(censor.apply(value.getAsString()));
        } else if (value.isNumber()) {
            number(value.getAsNumber());
        } else {
            out.append(value.getAsString());
        }
    }

    private void array(JsonArray array) {
        out.append('[');
        for (int i = 0; i < array.size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            value(array.get(i));
        }
        out.append(']');
    }

    private void object(JsonObject object) {
        Collection<Map.Entry<String, JsonElement>> entries = object.entrySet();
        if (sorted && entries.size() > 1) {
            List<Map.Entry<String, JsonElement>> copy = new ArrayList<>(entries);
            copy.sort(BY_KEY);
            entries = copy;
        }
        out.append('{');
        boolean first = true;
        for (Map.Entry<String, JsonElement> entry : entries) {
            if (!first) {
                out.append(',');
            }
            first = false;
            string(censor.apply(entry.getKey()));
            out.append(':');
            value(entry.getValue());
        }
        out.append('}');
    }

    private void string(String text) {
        out.append('"');
        int printed = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                out.append(text, printed, i).append(escape(c));
                printed = i + 1;
            }
        }
        out.append(text.substring(printed)).append('"');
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

    private void number(Number number) {
        if (number instanceof Double) {
            real(number.doubleValue());
        } else if (number instanceof Integer || number instanceof Long) {
            out.append(number.longValue());
        } else if (isWhole(number.toString())) {
            out.append("-0".equals(number.toString()) ? "0" : number.toString());
        } else {
            real(number.doubleValue());
        }
    }

    private static boolean isWhole(String literal) {
        for (int i = 0; i < literal.length(); i++) {
            if (literal.charAt(i) != '-' && !Character.isDigit(literal.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private void real(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            string(Double.toString(value));
        } else if (size == 0) {
            out.append(1 / value < 0 ? "-0.0" : "0.0");
        } else if (size >= 1e-3 && size < 1e7) {
            out.append(Double.toString(value));
        } else {
            out.append(value < 0 ? "-" : "").append(pythonSpelling(size));
        }
    }

    /**
     * Prints a very small or large positive number as Python does. Java uses exponents sooner, and writes them
     * differently.
     */
    private static String pythonSpelling(double size) {
        BigDecimal decimal = BigDecimal.valueOf(size).stripTrailingZeros();
        // Java prints at least two digits (4.9E-324), but Python only one if that is enough (5e-324).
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

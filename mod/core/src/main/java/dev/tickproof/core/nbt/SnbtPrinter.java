package dev.tickproof.core.nbt;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;

/** Prints one tag, either canonically or as the game shows it. */
final class SnbtPrinter {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final StringBuilder out = new StringBuilder(256);
    private final boolean canonical;

    SnbtPrinter(boolean canonical) {
        this.canonical = canonical;
    }

    String print(Tag tag) {
        value(tag);
        return out.toString();
    }

    private void value(Tag tag) {
        switch (TagType.of(tag)) {
            case COMPOUND -> compound((CompoundTag) tag);
            case STRING -> string(((Tag.StringTag) tag).value());
            case BYTE -> out.append(((Tag.ByteTag) tag).value()).append('b');
            case INT -> out.append(((Tag.IntTag) tag).value());
            case LIST -> list(((ListTag) tag).values());
            default -> rarerValue(tag);
        }
    }

    private void rarerValue(Tag tag) {
        switch (tag) {
            case Tag.DoubleTag(double value) -> doubleValue(value);
            case Tag.ShortTag(short value) -> out.append(value).append('s');
            case Tag.LongTag(long value) -> out.append(value).append('L');
            case Tag.FloatTag(float value) -> floatValue(value);
            case Tag.ByteArrayTag(byte[] values) -> array("B", values.length, i -> values[i], "B");
            case Tag.IntArrayTag(int[] values) -> array("I", values.length, i -> values[i], "");
            case Tag.LongArrayTag(long[] values) -> array("L", values.length, i -> values[i], "L");
            default -> throw new AssertionError(tag.getClass());
        }
    }

    private void compound(CompoundTag compound) {
        out.append('{');
        String[] keys = orderedKeys(compound);
        for (int i = 0; i < keys.length; i++) {
            separate(i);
            key(keys[i]);
            punctuate(':');
            value(compound.get(keys[i]));
        }
        out.append('}');
    }

    private String[] orderedKeys(CompoundTag compound) {
        String[] keys = new String[compound.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = compound.keyAt(i);
        }
        if (canonical) {
            Arrays.sort(keys);
            return keys;
        }
        // One key at a time, as the game fills its map: a copy constructor would pick another table size.
        Set<String> hashed = new HashSet<>();
        Collections.addAll(hashed, keys);
        return hashed.toArray(keys);
    }

    private void list(List<Tag> values) {
        out.append('[');
        for (int i = 0; i < values.size(); i++) {
            separate(i);
            value(values.get(i));
        }
        out.append(']');
    }

    private void array(String prefix, int length, IntToLongFunction element, String suffix) {
        out.append('[').append(prefix).append(';');
        for (int i = 0; i < length; i++) {
            out.append(i == 0 ? "" : ",").append(canonical ? "" : " ");
            out.append(element.applyAsLong(i)).append(suffix);
        }
        out.append(']');
    }

    private void separate(int index) {
        if (index > 0) {
            punctuate(',');
        }
    }

    private void punctuate(char mark) {
        out.append(mark);
        if (!canonical) {
            out.append(' ');
        }
    }

    private void floatValue(float value) {
        int bits = Float.floatToRawIntBits(value);
        if (!canonical || Float.isFinite(value)) {
            out.append(value).append('f');
        } else if (bits == Float.floatToIntBits(value)) {
            out.append("float(").append(value).append(')');
        } else {
            out.append("float(0x").append(Integer.toHexString(bits)).append(')');
        }
    }

    private void doubleValue(double value) {
        long bits = Double.doubleToRawLongBits(value);
        if (!canonical || Double.isFinite(value)) {
            out.append(value).append('d');
        } else if (bits == Double.doubleToLongBits(value)) {
            out.append("double(").append(value).append(')');
        } else {
            out.append("double(0x").append(Long.toHexString(bits)).append(')');
        }
    }

    private void key(String key) {
        boolean bare = !key.isEmpty();
        for (int i = 0; bare && i < key.length(); i++) {
            bare = Cursor.isWordCharacter(key.charAt(i));
        }
        if (bare) {
            out.append(key);
        } else {
            string(key);
        }
    }

    private void string(String text) {
        char quote = canonical ? '"' : gameQuote(text);
        out.append(quote);
        int printed = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == quote || c == '\\' || Character.isSurrogate(c) && !isPaired(text, i)) {
                out.append(text, printed, i).append('\\').append(escape(c));
                printed = i + 1;
            }
        }
        out.append(printed == 0 ? text : text.substring(printed)).append(quote);
    }

    /** Chooses the quote as the game does: the opposite of the first quote character in the text. */
    private static char gameQuote(String text) {
        int doubleQuote = text.indexOf('"');
        return doubleQuote >= 0 && text.lastIndexOf('\'', doubleQuote) < 0 ? '\'' : '"';
    }

    /** Whether a surrogate has its partner. A lone one must be escaped, since UTF-8 cannot store it. */
    private static boolean isPaired(String text, int index) {
        return Character.isSupplementaryCodePoint(text.codePointAt(index))
                || Character.isSupplementaryCodePoint(text.codePointBefore(index + 1));
    }

    private static String escape(char c) {
        return switch (c) {
            case '\\', '\'', '"' -> String.valueOf(c);
            case '\b' -> "b";
            case '\t' -> "t";
            case '\n' -> "n";
            case '\f' -> "f";
            case '\r' -> "r";
            default -> c < ' ' ? "x" + HEX.toHexDigits((byte) c) : "u" + HEX.toHexDigits(c);
        };
    }
}

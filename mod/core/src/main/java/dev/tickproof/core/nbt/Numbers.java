package dev.tickproof.core.nbt;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SNBT's number literals. A bad one is a {@link NumberFormatException} whose message is fit for a user. */
final class Numbers {
    static final String NON_FINITE = "NaN, Infinity, -Infinity or a NaN's bits";

    private static final String OUT_OF_RANGE = "The number is out of range for its type";
    private static final String DIGITS = "[0-9][0-9_]*+(?<!_)";
    private static final Pattern INTEGER = Pattern.compile(
            "([+-]?)(?:0x([0-9a-f][0-9a-f_]*+)|0b([01][01_]*+)" + "|(0|[1-9][0-9_]*+))(?<!_)(?:([us]?)([bsil]))?");
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(?=.*[.efd])(?:D(?:\\.(?:D)?)?|\\.D)(?:e[+-]?D)?[fd]?".replace("D", DIGITS));
    private static final int MAX_PLAIN_DIGITS = 18;

    private Numbers() {}

    /** Reads a literal. An integer without a suffix has the default type. */
    static Tag.NumberTag parse(String word, TagType defaultType) {
        Tag.NumberTag plain = plainInteger(word, defaultType);
        if (plain != null) {
            return plain;
        }
        if (isPlainDecimal(word)) {
            return decimal(word);
        }
        String lower = word.toLowerCase(Locale.ROOT);
        if (DECIMAL.matcher(lower).matches()) {
            return decimal(lower.replace("_", ""));
        }
        Matcher integer = INTEGER.matcher(lower);
        if (integer.matches()) {
            return integer(integer, defaultType);
        }
        throw new NumberFormatException("Not a number (a string that starts like one needs quotes)");
    }

    static Tag nonFiniteFloat(String word) {
        float value = word.length() == 10 && word.startsWith("0x")
                ? Float.intBitsToFloat(HexFormat.fromHexDigits(word, 2, 10))
                : (float) named(word);
        return new Tag.FloatTag(value);
    }

    static Tag nonFiniteDouble(String word) {
        double value = word.length() == 18 && word.startsWith("0x")
                ? Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(word, 2, 18))
                : named(word);
        return new Tag.DoubleTag(value);
    }

    private static double named(String word) {
        return switch (word) {
            case "NaN" -> Double.NaN;
            case "Infinity" -> Double.POSITIVE_INFINITY;
            case "-Infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw new NumberFormatException(word);
        };
    }

    /**
     * Reads a simple integer such as {@code 64} or {@code 3b} without a regular expression. Returns null for others.
     */
    private static Tag.NumberTag plainInteger(String word, TagType defaultType) {
        TagType suffix = typeOf(word.charAt(word.length() - 1));
        int start = word.charAt(0) == '-' ? 1 : 0;
        int end = word.length() - (suffix == null ? 0 : 1);
        int digits = end - start;
        if (digits <= 0 || digits > MAX_PLAIN_DIGITS || digits > 1 && word.charAt(start) == '0') {
            return null;
        }
        long value = 0;
        for (int i = start; i < end; i++) {
            int digit = word.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return null;
            }
            value = value * 10 + digit;
        }
        return sized(start == 0 ? value : -value, suffix == null ? defaultType : suffix, true);
    }

    /** Whether the word is a simple decimal such as {@code -0.5d}, which needs no regular expression. */
    private static boolean isPlainDecimal(String word) {
        int start = word.charAt(0) == '-' ? 1 : 0;
        int end = word.length() - (word.endsWith("d") || word.endsWith("f") ? 1 : 0);
        int point = word.indexOf('.');
        for (int i = start; i < end; i++) {
            if (i != point && (word.charAt(i) < '0' || word.charAt(i) > '9')) {
                return false;
            }
        }
        return point > start;
    }

    private static Tag.NumberTag decimal(String literal) {
        Tag.NumberTag tag = literal.endsWith("f")
                ? new Tag.FloatTag(Float.parseFloat(literal))
                : new Tag.DoubleTag(Double.parseDouble(literal));
        if (Double.isInfinite(tag.number().doubleValue())) {
            throw new NumberFormatException(OUT_OF_RANGE);
        }
        return tag;
    }

    /** Decimal literals are signed and the others unsigned, unless the suffix says otherwise. */
    private static Tag.NumberTag integer(Matcher literal, TagType defaultType) {
        int radix = 10;
        String digits = literal.group(4);
        if (digits == null) {
            radix = literal.group(2) == null ? 2 : 16;
            digits = literal.group(radix == 2 ? 3 : 2);
        }
        String signedness = literal.group(5);
        boolean signed = "s".equals(signedness) || radix == 10 && !"u".equals(signedness);
        String suffix = literal.group(6);
        String text = literal.group(1) + digits.replace("_", "");
        try {
            long value = signed ? Long.parseLong(text, radix) : Long.parseUnsignedLong(text, radix);
            return sized(value, suffix == null ? defaultType : typeOf(suffix.charAt(0)), signed);
        } catch (NumberFormatException _) {
            throw new NumberFormatException(OUT_OF_RANGE);
        }
    }

    private static TagType typeOf(char suffix) {
        return switch (suffix) {
            case 'b' -> TagType.BYTE;
            case 's' -> TagType.SHORT;
            case 'i' -> TagType.INT;
            case 'l', 'L' -> TagType.LONG;
            default -> null;
        };
    }

    private static Tag.NumberTag sized(long value, TagType type, boolean signed) {
        return switch (type) {
            case BYTE -> new Tag.ByteTag((byte) fitting(value, Byte.SIZE, signed));
            case SHORT -> new Tag.ShortTag((short) fitting(value, Short.SIZE, signed));
            case INT -> new Tag.IntTag((int) fitting(value, Integer.SIZE, signed));
            default -> new Tag.LongTag(value);
        };
    }

    private static long fitting(long value, int bits, boolean signed) {
        int spare = Long.SIZE - bits;
        if (value != (signed ? value << spare >> spare : value << spare >>> spare)) {
            throw new NumberFormatException(OUT_OF_RANGE);
        }
        return value;
    }
}

package dev.tickproof.core.nbt;

import java.util.HexFormat;

/** A position in SNBT text, and the tokens that can be read there. */
final class Cursor {
    private static final char END = '\0';

    private final String text;
    private int position;

    Cursor(String text, int offset) {
        this.text = text;
        this.position = offset;
    }

    static boolean isWordCharacter(char c) {
        boolean letter = c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z';
        return letter || c >= '0' && c <= '9' || c == '_' || c == '-' || c == '.' || c == '+';
    }

    int position() {
        return position;
    }

    void moveTo(int offset) {
        position = offset;
    }

    boolean atEnd() {
        return position >= text.length();
    }

    char peek() {
        return atEnd() ? END : text.charAt(position);
    }

    boolean atQuote() {
        return peek() == '"' || peek() == '\'';
    }

    Cursor skipSpace() {
        // Printable ASCII, which is nearly all input, is ruled out without the slower isWhitespace.
        for (char c = peek(); (c <= ' ' || c > '~') && Character.isWhitespace(c); c = peek()) {
            position++;
        }
        return this;
    }

    boolean accept(char expected) {
        boolean found = peek() == expected;
        if (found) {
            position++;
        }
        return found;
    }

    void expect(char expected) {
        if (!accept(expected)) {
            throw error("Expected '" + expected + "'");
        }
    }

    /** Reads an unquoted word. If there is none, the error says that {@code wanted} was expected. */
    String word(String wanted) {
        int start = position;
        int end = start;
        while (end < text.length() && isWordCharacter(text.charAt(end))) {
            end++;
        }
        position = end;
        if (position == start) {
            throw error("Expected " + wanted);
        }
        return text.substring(start, position);
    }

    /** Reads up to the first of the given characters, or to the end. */
    String until(String stops) {
        int start = position;
        while (!atEnd() && stops.indexOf(peek()) < 0) {
            position++;
        }
        return text.substring(start, position);
    }

    String quoted() {
        char quote = next();
        String plain = plain(quote);
        if (next() == quote) {
            return plain;
        }
        StringBuilder value = new StringBuilder(plain);
        do {
            value.appendCodePoint(escape()).append(plain(quote));
        } while (next() != quote);
        return value.toString();
    }

    NbtException error(String problem) {
        return NbtException.at(text, position, problem);
    }

    private String plain(char quote) {
        int start = position;
        int end = start;
        while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\\') {
            end++;
        }
        position = end;
        return text.substring(start, end);
    }

    private int escape() {
        char kind = next();
        return switch (kind) {
            case '\\', '\'', '"' -> kind;
            case 'b' -> '\b';
            case 's' -> ' ';
            case 't' -> '\t';
            case 'n' -> '\n';
            case 'f' -> '\f';
            case 'r' -> '\r';
            case 'x' -> hexadecimal(2);
            case 'u' -> hexadecimal(4);
            case 'U' -> hexadecimal(8);
            case 'N' -> namedCharacter();
            default -> throw error("Unknown escape sequence");
        };
    }

    private int hexadecimal(int digits) {
        int codePoint = 0;
        for (int i = 0; i < digits; i++) {
            char digit = next();
            if (!HexFormat.isHexDigit(digit)) {
                throw error("Expected " + digits + " hexadecimal digits");
            }
            codePoint = codePoint << 4 | HexFormat.fromHexDigit(digit);
        }
        if (!Character.isValidCodePoint(codePoint)) {
            throw error("Not a Unicode character");
        }
        return codePoint;
    }

    private int namedCharacter() {
        expect('{');
        String name = until("}");
        expect('}');
        try {
            return Character.codePointOf(name);
        } catch (IllegalArgumentException _) {
            throw error("Unknown character name");
        }
    }

    private char next() {
        if (atEnd()) {
            throw error("Unclosed string");
        }
        return text.charAt(position++);
    }
}

package dev.tickproof.core.nbt;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** Reads the structure of SNBT. {@link Cursor} reads its strings and {@link Numbers} its numbers. */
final class SnbtParser {
    private static final Pattern UUID_TEXT =
            Pattern.compile("\\p{XDigit}{1,8}(-\\p{XDigit}{1,4}){3}-\\p{XDigit}{1,12}");

    private final Cursor in;

    SnbtParser(String text, int offset) {
        in = new Cursor(text, offset);
    }

    int position() {
        return in.position();
    }

    Tag document() {
        Tag value = value(0);
        if (!in.skipSpace().atEnd()) {
            throw in.error("Unexpected text after the value");
        }
        return value;
    }

    Tag value(int depth) {
        return switch (in.skipSpace().peek()) {
            case '{' -> compound(depth + 1);
            case '[' -> listOrArray(depth + 1);
            case '"', '\'' -> new Tag.StringTag(in.quoted());
            default -> unquoted(depth);
        };
    }

    private CompoundTag compound(int depth) {
        in.expect('{');
        checkDepth(depth);
        CompoundTag compound = new CompoundTag();
        while (!in.skipSpace().accept('}')) {
            String key = in.atQuote() ? in.quoted() : in.word("a key");
            in.skipSpace().expect(':');
            compound.put(key, value(depth));
            separator('}');
        }
        return compound;
    }

    private Tag listOrArray(int depth) {
        in.expect('[');
        int start = in.position();
        char prefix = in.skipSpace().peek();
        if ("BIL".indexOf(prefix) >= 0 && in.accept(prefix) && in.skipSpace().accept(';')) {
            return array(prefix);
        }
        in.moveTo(start);
        checkDepth(depth);
        List<Tag> values = new ArrayList<>();
        while (!in.skipSpace().accept(']')) {
            values.add(value(depth));
            separator(']');
        }
        return new ListTag(values);
    }

    private Tag array(char prefix) {
        if (prefix == 'L') {
            return new Tag.LongArrayTag(
                    elements(TagType.LONG).stream().mapToLong(Number::longValue).toArray());
        }
        if (prefix == 'I') {
            return new Tag.IntArrayTag(
                    elements(TagType.INT).stream().mapToInt(Number::intValue).toArray());
        }
        List<Number> elements = elements(TagType.BYTE);
        byte[] bytes = new byte[elements.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = elements.get(i).byteValue();
        }
        return new Tag.ByteArrayTag(bytes);
    }

    /** An element without a suffix has the array's type; one with a suffix may be narrower, but not wider. */
    private List<Number> elements(TagType type) {
        List<Number> elements = new ArrayList<>();
        while (!in.skipSpace().accept(']')) {
            Tag.NumberTag element = number(in.word("an integer"), type);
            if (TagType.of(element).compareTo(type) > 0) {
                throw in.error("This type of number does not fit the array");
            }
            elements.add(element.number());
            separator(']');
        }
        return elements;
    }

    private void separator(char closer) {
        if (!in.skipSpace().accept(',') && in.peek() != closer) {
            throw in.error("Expected ',' or '" + closer + "'");
        }
    }

    private Tag unquoted(int depth) {
        String word = in.word("a value");
        char first = word.charAt(0);
        if (first <= '9') { // a digit, a sign or a point
            return number(word, TagType.INT);
        }
        if (in.accept('(')) {
            checkDepth(depth + 1);
            Tag result = operation(word, depth + 1);
            in.skipSpace().expect(')');
            return result;
        }
        boolean isTrue = "true".equalsIgnoreCase(word);
        return isTrue || "false".equalsIgnoreCase(word) ? Tag.ByteTag.of(isTrue) : new Tag.StringTag(word);
    }

    private Tag operation(String name, int depth) {
        return switch (name) {
            case "bool" -> bool(value(depth));
            case "uuid" -> uuid(value(depth));
            case "float", "double" -> nonFinite(name);
            default -> throw in.error("Unknown operation");
        };
    }

    private Tag bool(Tag argument) {
        if (argument instanceof Tag.NumberTag tag) {
            return Tag.ByteTag.of(tag.number().doubleValue() != 0);
        }
        throw in.error("Expected a number or a boolean");
    }

    private Tag uuid(Tag argument) {
        if (argument instanceof Tag.StringTag(String text)
                && UUID_TEXT.matcher(text).matches()) {
            return CompoundTag.uuidTag(UUID.fromString(text));
        }
        throw in.error("Expected a UUID");
    }

    private Tag nonFinite(String type) {
        String word = in.skipSpace().word(Numbers.NON_FINITE);
        try {
            return "float".equals(type) ? Numbers.nonFiniteFloat(word) : Numbers.nonFiniteDouble(word);
        } catch (NumberFormatException _) {
            throw in.error("Expected " + Numbers.NON_FINITE);
        }
    }

    private Tag.NumberTag number(String word, TagType defaultType) {
        try {
            return Numbers.parse(word, defaultType);
        } catch (NumberFormatException e) {
            throw in.error(e.getMessage());
        }
    }

    private void checkDepth(int depth) {
        if (depth > Nbt.MAX_DEPTH) {
            throw in.error(Nbt.TOO_DEEP);
        }
    }
}

package dev.tickproof.core.nbt;

import static dev.tickproof.core.nbt.PlainSnbt.require;

import java.nio.charset.StandardCharsets;

/** The half of {@link PlainSnbt} that parses. In binary a type comes before its value, so it is filled in later. */
final class PlainParser {
    private final byte[] text;
    private final int end;
    private final boolean inJson;
    private final NbtWriter out;
    private int position;

    PlainParser(byte[] text, int start, int end, boolean inJson) {
        this.text = text;
        this.position = start;
        this.end = end;
        this.inJson = inJson;
        out = new NbtWriter(end - start);
    }

    byte[] document() {
        out.enterRoot();
        require(value(0) == TagType.COMPOUND && position == end);
        return out.toBytes();
    }

    private TagType value(int depth) {
        require(depth < PlainSnbt.MAX_DEPTH);
        if (accept('{')) {
            return compound(depth + 1);
        }
        if (accept('[')) {
            return accept('I') ? intArray() : list(depth + 1);
        }
        if (acceptQuote()) {
            quoted();
            return TagType.STRING;
        }
        return number();
    }

    private TagType compound(int depth) {
        if (!accept('}')) {
            do {
                int type = out.gap(Byte.BYTES);
                key();
                out.fill(type, value(depth).ordinal(), Byte.BYTES);
            } while (accept(','));
            require(accept('}'));
        }
        out.type(TagType.END);
        return TagType.COMPOUND;
    }

    private TagType list(int depth) {
        int header = out.gap(Byte.BYTES + Integer.BYTES);
        TagType type = TagType.END;
        int count = 0;
        if (!accept(']')) {
            do {
                TagType element = value(depth);
                require(count++ == 0 || element == type);
                type = element;
            } while (accept(','));
            require(accept(']'));
        }
        out.fill(header, type.ordinal(), Byte.BYTES);
        out.fill(header + Byte.BYTES, count, Integer.BYTES);
        return TagType.LIST;
    }

    private TagType intArray() {
        require(accept(';'));
        int header = out.gap(Integer.BYTES);
        int count = 0;
        do {
            require(number() == TagType.INT);
            count++;
        } while (accept(','));
        require(accept(']'));
        out.fill(header, count, Integer.BYTES);
        return TagType.INT_ARRAY;
    }

    private void key() {
        int keyLength = acceptQuote() ? quoted() : string(PlainSnbt.endOfWord(text, position, end));
        require(keyLength > 0 && accept(':'));
    }

    /** From after its opening quote. Returns its length. */
    private int quoted() {
        int length = string(PlainSnbt.endOfText(text, position, end));
        require(acceptQuote());
        return length;
    }

    private int string(int stop) {
        int length = stop - position;
        require(length <= NbtWriter.MAX_STRING_BYTES);
        out.string(text, position, stop);
        position = stop;
        return length;
    }

    /** Slots and counts have one or two digits, and are read on the spot. */
    private TagType number() {
        int start = position;
        position = PlainSnbt.endOfWord(text, start, end);
        require(position > start && text[start] <= '9');
        TagType type = text[position - 1] == 'b' ? TagType.BYTE : TagType.INT;
        int last = position - (type == TagType.BYTE ? 2 : 1);
        if (isDigit(text[last]) && (last == start || last == start + 1 && text[start] > '0')) {
            out.number((last == start ? 0 : (text[start] - '0') * 10) + text[last] - '0', type.width());
            return type;
        }
        return anyNumber(new String(text, start, position - start, StandardCharsets.ISO_8859_1));
    }

    private TagType anyNumber(String word) {
        Tag tag = Numbers.parse(word, TagType.INT);
        TagType type = TagType.of(tag);
        out.payload(type, tag, 0);
        return type;
    }

    private boolean acceptQuote() {
        boolean found = accept(inJson ? '\\' : '"');
        require(!found || !inJson || accept('"'));
        return found;
    }

    private boolean accept(char expected) {
        boolean found = position < end && text[position] == expected;
        if (found) {
            position++;
        }
        return found;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}

package dev.tickproof.core.nbt;

/**
 * NBT as text, in the grammar of 1.21.5 and later.
 *
 * <p>The game's grammar has no way to write a NaN or an infinity: it prints {@code NaNd} and reads that back as a
 * string. Two operations of our own fill the gap: {@code double(NaN)}, {@code float(-Infinity)}, and for a NaN with
 * other bits than the usual ones, {@code double(0xfff8000000000000)}.
 *
 * <p>Every parser throws {@link NbtException} for text that it cannot read.
 */
public final class Snbt {
    private Snbt() {}

    /** Reads a text that holds one value and nothing else. */
    public static Tag parse(String text) {
        return new SnbtParser(text, 0).document();
    }

    /** Reads the value that starts at an offset, and leaves what follows it. */
    public static Parsed<Tag> parse(String text, int offset) {
        SnbtParser parser = new SnbtParser(text, offset);
        return new Parsed<>(parser.value(0), parser.position());
    }

    /** Reads a text that holds one compound and nothing else. */
    public static CompoundTag parseCompound(String text) {
        return requireCompound(parse(text), text, 0);
    }

    /** Reads the compound that starts at an offset, and leaves what follows it. */
    public static Parsed<CompoundTag> parseCompound(String text, int offset) {
        Parsed<Tag> parsed = parse(text, offset);
        return new Parsed<>(requireCompound(parsed.value(), text, offset), parsed.end());
    }

    /** Prints the one text that stands for this value: no spaces, sorted keys, and numbers that keep their bits. */
    public static String canonical(Tag tag) {
        return new SnbtPrinter(true).print(tag);
    }

    /** Prints a value as {@code data get} does, with its keys in the order of the game's hash map. */
    public static String display(Tag tag) {
        return new SnbtPrinter(false).print(tag);
    }

    private static CompoundTag requireCompound(Tag tag, String text, int offset) {
        if (tag instanceof CompoundTag compound) {
            return compound;
        }
        throw NbtException.at(text, offset, "Expected a compound");
    }
}

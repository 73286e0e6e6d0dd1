package dev.tickproof.core.nbt;

/** Binary NBT, SNBT or a path that cannot be read, or a tag that cannot be written. */
public final class NbtException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private static final int EXCERPT_LENGTH = 20;

    NbtException(String message) {
        super(message);
    }

    /** Points at a place in a text the way the game does. */
    static NbtException at(String text, int position, String problem) {
        int start = Math.max(0, position - EXCERPT_LENGTH);
        String excerpt = (start > 0 ? "..." : "") + text.substring(start, position);
        return new NbtException(problem + " at position " + position + ": " + excerpt + "<--[HERE]");
    }
}

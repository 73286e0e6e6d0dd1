package dev.tickproof.core.nbt;

/** Binary NBT, uncompressed and with a named root, as the game's {@code NbtIo} reads and writes it. */
public final class Nbt {
    /** How deep lists and compounds may nest, in the game as here. */
    static final int MAX_DEPTH = 512;

    static final String TOO_DEEP = "Tags are nested more than " + MAX_DEPTH + " deep";

    private Nbt() {}

    /**
     * Reads a whole document.
     *
     * @throws NbtException if it is malformed, cut short, nested too deep or followed by more bytes
     */
    public static CompoundTag read(byte[] bytes) {
        return read(bytes, 0);
    }

    /** Reads a document that will be nested {@code levelsAround} deep in another, and so has a lower depth limit. */
    public static CompoundTag read(byte[] bytes, int levelsAround) {
        return new NbtReader(bytes).document(levelsAround + 1);
    }

    /**
     * Writes a document whose root has the empty name.
     *
     * @throws NbtException if a string is longer than 65,535 bytes or tags are nested too deep
     */
    public static byte[] write(CompoundTag root) {
        return new NbtWriter().document(root);
    }

    /** A binary list holds one type, so the game boxes the elements of a mixed one as {@code {"": element}}. */
    static boolean isWrapper(CompoundTag compound) {
        return compound.size() == 1 && compound.keyAt(0).isEmpty();
    }
}

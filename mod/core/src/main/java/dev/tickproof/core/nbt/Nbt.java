package dev.tickproof.core.nbt;

import java.util.Arrays;
import java.util.Set;

/** Binary NBT, uncompressed and with a named root, as the game's {@code NbtIo} reads and writes it. */
public final class Nbt {
    /** How deep lists and compounds may nest, in the game as here. */
    static final int MAX_DEPTH = 512;

    static final String TOO_DEEP = "Tags are nested more than " + MAX_DEPTH + " deep";

    /** The type, and the length of the empty name. */
    private static final int ROOT_HEADER_BYTES = 3;

    private static final int USUAL_BYTES = 512;

    private Nbt() {}

    /**
     * Reads a whole document.
     *
     * @throws NbtException if it is malformed, cut short, nested too deep or followed by more bytes
     */
    public static CompoundTag read(byte[] bytes) {
        return read(bytes, 0);
    }

    /** Reads a document that must still be writable when it is nested so many levels deep in another. */
    public static CompoundTag read(byte[] bytes, int levelsAround) {
        return new NbtReader(bytes).document(levelsAround + 1);
    }

    /**
     * Writes a document whose root has the empty name.
     *
     * @throws NbtException if a string is longer than 65,535 bytes or tags are nested too deep
     */
    public static byte[] write(CompoundTag root) {
        return new NbtWriter(USUAL_BYTES).document(root);
    }

    /** Reads only these keys of a document's root, which is quicker. */
    public static CompoundTag pick(byte[] bytes, Set<String> keys) {
        return new NbtReader(bytes).pick(keys);
    }

    /** One document with the entries of two that were written here. Under a key that both have, the second's counts. */
    public static byte[] union(byte[] first, byte[] second) {
        int kept = first.length - 1;
        byte[] both = Arrays.copyOf(first, kept + second.length - ROOT_HEADER_BYTES);
        System.arraycopy(second, ROOT_HEADER_BYTES, both, kept, second.length - ROOT_HEADER_BYTES);
        return both;
    }

    /** A binary list holds one type, so the game boxes the elements of a mixed one as {@code {"": element}}. */
    static boolean isWrapper(CompoundTag compound) {
        return compound.size() == 1 && compound.keyAt(0).isEmpty();
    }
}

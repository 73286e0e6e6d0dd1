package dev.tickproof.core.rpc;

import dev.tickproof.core.json.Sha256;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The call ids that must not run again. Each takes 8 bytes of a hash table: 62 bits of its hash, and 2 for the reason.
 * When the newer table holds {@link #KEPT_AT_LEAST} ids it replaces the older one, which keeps memory within 16 MiB.
 */
final class UsedIds {
    static final int KEPT_AT_LEAST = 1 << 19;

    private static final int FIRST_CAPACITY = 1024;
    private static final long REASON_BITS = 3;

    /** Why an id must not run again. */
    enum Reason {
        RAN,
        RAN_IN_EARLIER_SESSION,
        CANCELLED
    }

    private long[] newer = new long[FIRST_CAPACITY];
    private long[] older = new long[1];
    private int size;

    void add(String key, Reason reason) {
        if (size * 2 == newer.length) {
            makeRoom();
        }
        long entry = hash(key) | code(reason);
        newer[slot(newer, entry)] = entry;
        size++;
    }

    Optional<Reason> find(String key) {
        long hash = hash(key);
        long entry = newer[slot(newer, hash)];
        if (entry == 0) {
            entry = older[slot(older, hash)];
        }
        return entry == 0 ? Optional.empty() : Optional.of(Reason.values()[(int) (entry & REASON_BITS) - 1]);
    }

    /** The tables as a later session needs them: whatever ran, ran before it. */
    long[] forLaterSession() {
        LongBuffer out = LongBuffer.allocate(2 + newer.length + older.length);
        out.put(size).put(newer.length);
        for (long[] table : new long[][] {newer, older}) {
            for (long entry : table) {
                boolean ran = (entry & REASON_BITS) == code(Reason.RAN);
                out.put(ran ? entry & ~REASON_BITS | code(Reason.RAN_IN_EARLIER_SESSION) : entry);
            }
        }
        return out.array();
    }

    /** Replaces all ids with those that {@link #forLaterSession} gave. */
    void restore(LongBuffer stored) {
        size = (int) stored.get();
        newer = new long[(int) stored.get()];
        older = new long[stored.remaining() - newer.length];
        stored.get(newer).get(older);
    }

    private static long code(Reason reason) {
        return reason.ordinal() + 1;
    }

    private void makeRoom() {
        long[] full = newer;
        if (size == KEPT_AT_LEAST) {
            older = full;
            newer = new long[FIRST_CAPACITY];
            size = 0;
            return;
        }
        newer = new long[full.length * 2];
        for (long entry : full) {
            if (entry != 0) {
                newer[slot(newer, entry)] = entry;
            }
        }
    }

    /** Where the entry is, or the free slot where it would go. */
    private static int slot(long[] table, long entry) {
        int mask = table.length - 1;
        int slot = (int) (entry >>> Integer.SIZE) & mask;
        while (table[slot] != 0 && ((table[slot] ^ entry) & ~REASON_BITS) != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static long hash(String key) {
        return ByteBuffer.wrap(Sha256.of(key.getBytes(StandardCharsets.UTF_8))).getLong() & ~REASON_BITS;
    }
}

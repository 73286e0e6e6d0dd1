package dev.tickproof.sim.data;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.NbtException;

/** Refuses NBT that could not be saved with the world. The game has no such class. */
public final class Storable {
    /** How many levels of nesting the save or a container may add around a user's data. */
    private static final int HEADROOM = 16;

    private Storable() {}

    /** Returns the data, or refuses it if it nests too deep or holds too long a string. */
    public static CompoundTag require(CompoundTag nbt) {
        CompoundTag wrapped = nbt;
        for (int level = 0; level < HEADROOM; level++) {
            wrapped = new CompoundTag().put("in", wrapped);
        }
        try {
            Nbt.write(wrapped);
        } catch (NbtException error) {
            throw refusal(error);
        }
        return nbt;
    }

    /** Reads binary data under the same limits. */
    public static CompoundTag read(byte[] nbt) {
        try {
            return Nbt.read(nbt, HEADROOM);
        } catch (NbtException error) {
            throw refusal(error);
        }
    }

    private static GameRefusal refusal(NbtException error) {
        return new GameRefusal("This data could not be saved with the world: " + error.getMessage());
    }
}

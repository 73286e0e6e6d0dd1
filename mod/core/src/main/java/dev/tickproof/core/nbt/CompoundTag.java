package dev.tickproof.core.nbt;

import dev.tickproof.core.nbt.Tag.ByteTag;
import dev.tickproof.core.nbt.Tag.DoubleTag;
import dev.tickproof.core.nbt.Tag.FloatTag;
import dev.tickproof.core.nbt.Tag.IntArrayTag;
import dev.tickproof.core.nbt.Tag.IntTag;
import dev.tickproof.core.nbt.Tag.LongTag;
import dev.tickproof.core.nbt.Tag.NumberTag;
import dev.tickproof.core.nbt.Tag.ShortTag;
import dev.tickproof.core.nbt.Tag.StringTag;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Named tags, kept in the order they were put. Equality ignores that order.
 *
 * <p>As in the game, a numeric getter takes a number of any width, and a value of the wrong kind counts as absent.
 */
public final class CompoundTag implements Tag {
    // Most compounds are item stacks with three or four keys, for which arrays are faster and smaller than a map.
    private static final int FIRST_CAPACITY = 4;
    private static final int MAX_SEARCHED = 24;

    private String[] keys = new String[FIRST_CAPACITY];
    private Tag[] values = new Tag[FIRST_CAPACITY];
    private int size;
    /** The index of each key. It is null until there are too many keys for a linear search. */
    private Map<String, Integer> places;

    /** Returns the value, or null if there is none. */
    public Tag get(String key) {
        int place = placeOf(key);
        return place < 0 ? null : values[place];
    }

    /** Sets a value and returns this compound. */
    public CompoundTag put(String key, Tag value) {
        Objects.requireNonNull(value, key);
        int place = placeOf(Objects.requireNonNull(key));
        if (place < 0) {
            place = addKey(key);
        }
        values[place] = value;
        return this;
    }

    /** Removes a value and returns it, or null if there was none. */
    public Tag remove(String key) {
        int place = placeOf(key);
        if (place < 0) {
            return null;
        }
        Tag removed = values[place];
        size--;
        System.arraycopy(keys, place + 1, keys, place, size - place);
        System.arraycopy(values, place + 1, values, place, size - place);
        values[size] = null;
        places = null;
        indexIfLarge();
        return removed;
    }

    /** Tells whether the key has a value of any kind. */
    public boolean contains(String key) {
        return placeOf(key) >= 0;
    }

    /** Returns the keys as they are now. */
    public List<String> keys() {
        return List.of(Arrays.copyOf(keys, size));
    }

    public int size() {
        return size;
    }

    /** Tells whether there are no keys. */
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    public CompoundTag copy() {
        CompoundTag copy = new CompoundTag();
        for (int i = 0; i < size; i++) {
            copy.put(keys[i], values[i].copy());
        }
        return copy;
    }

    /** Does what {@code data merge} does: compounds merge, all else is replaced. Returns this compound. */
    public CompoundTag merge(CompoundTag changes) {
        for (int i = 0; i < changes.size; i++) {
            if (changes.values[i] instanceof CompoundTag nested
                    && get(changes.keys[i]) instanceof CompoundTag present) {
                present.merge(nested);
            } else {
                put(changes.keys[i], changes.values[i].copy());
            }
        }
        return this;
    }

    /** Returns a number as a byte, or the fallback. */
    public byte getByte(String key, byte fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().byteValue() : fallback;
    }

    /** Returns a number as a short, or the fallback. */
    public short getShort(String key, short fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().shortValue() : fallback;
    }

    /** Returns a number as an int, or the fallback. */
    public int getInt(String key, int fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().intValue() : fallback;
    }

    /** Returns a number as a long, or the fallback. */
    public long getLong(String key, long fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().longValue() : fallback;
    }

    /** Returns a number as a float, or the fallback. */
    public float getFloat(String key, float fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().floatValue() : fallback;
    }

    /** Returns a number as a double, or the fallback. */
    public double getDouble(String key, double fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().doubleValue() : fallback;
    }

    /** Returns whether a number is other than zero, or the fallback. */
    public boolean getBoolean(String key, boolean fallback) {
        return get(key) instanceof NumberTag tag ? tag.number().byteValue() != 0 : fallback;
    }

    /** Returns a string, or the fallback. */
    public String getString(String key, String fallback) {
        return get(key) instanceof StringTag(String value) ? value : fallback;
    }

    /** Returns a compound or, if there is none, a new empty one that is not stored here. */
    public CompoundTag getCompound(String key) {
        return get(key) instanceof CompoundTag compound ? compound : new CompoundTag();
    }

    /** Returns a list, or an empty one. */
    public ListTag getList(String key) {
        return get(key) instanceof ListTag list ? list : ListTag.EMPTY;
    }

    /** Returns a list of exactly as many numbers as the fallback has, or the fallback. */
    public double[] getDoubles(String key, double... fallback) {
        double[] numbers = getList(key).doubles();
        return numbers.length == fallback.length ? numbers : fallback;
    }

    /** Returns a UUID stored as four ints, or null. */
    public UUID getUuid(String key) {
        if (get(key) instanceof IntArrayTag(int[] parts) && parts.length == 4) {
            return new UUID(join(parts[0], parts[1]), join(parts[2], parts[3]));
        }
        return null;
    }

    /** Sets a byte. */
    public CompoundTag putByte(String key, int value) {
        return put(key, new ByteTag((byte) value));
    }

    /** Sets a short. */
    public CompoundTag putShort(String key, int value) {
        return put(key, new ShortTag((short) value));
    }

    /** Sets an int. */
    public CompoundTag putInt(String key, int value) {
        return put(key, new IntTag(value));
    }

    /** Sets a long. */
    public CompoundTag putLong(String key, long value) {
        return put(key, new LongTag(value));
    }

    /** Sets a float. */
    public CompoundTag putFloat(String key, float value) {
        return put(key, new FloatTag(value));
    }

    /** Sets a double. */
    public CompoundTag putDouble(String key, double value) {
        return put(key, new DoubleTag(value));
    }

    /** Sets a string. */
    public CompoundTag putString(String key, String value) {
        return put(key, new StringTag(value));
    }

    /** Sets {@code 1b} or {@code 0b}. */
    public CompoundTag putBoolean(String key, boolean value) {
        return put(key, ByteTag.of(value));
    }

    /** Sets a list of doubles, such as {@code Pos}. */
    public CompoundTag putDoubles(String key, double... values) {
        return put(key, ListTag.ofDoubles(values));
    }

    /** Sets a list of floats, such as {@code Rotation}. */
    public CompoundTag putFloats(String key, float... values) {
        return put(key, ListTag.ofFloats(values));
    }

    /** Sets a UUID as four ints. */
    public CompoundTag putUuid(String key, UUID value) {
        return put(key, uuidTag(value));
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof CompoundTag compound) || compound.size != size) {
            return false;
        }
        for (int i = 0; i < size; i++) {
            if (!values[i].equals(compound.get(keys[i]))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < size; i++) {
            hash += keys[i].hashCode() ^ values[i].hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return Snbt.canonical(this);
    }

    String keyAt(int place) {
        return keys[place];
    }

    Tag valueAt(int place) {
        return values[place];
    }

    static IntArrayTag uuidTag(UUID uuid) {
        long high = uuid.getMostSignificantBits();
        long low = uuid.getLeastSignificantBits();
        return new IntArrayTag(new int[] {(int) (high >> 32), (int) high, (int) (low >> 32), (int) low});
    }

    private int placeOf(String key) {
        if (places != null) {
            return places.getOrDefault(key, -1);
        }
        for (int i = 0; i < size; i++) {
            if (keys[i].equals(key)) {
                return i;
            }
        }
        return -1;
    }

    private int addKey(String key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        keys[size++] = key;
        indexIfLarge();
        return size - 1;
    }

    private void indexIfLarge() {
        if (size > MAX_SEARCHED) {
            places = places == null ? new HashMap<>() : places;
            for (int i = places.size(); i < size; i++) {
                places.put(keys[i], i);
            }
        }
    }

    private static long join(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }
}

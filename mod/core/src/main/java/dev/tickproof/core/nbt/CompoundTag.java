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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * Named tags, kept in the order they were put. Equality ignores that order.
 *
 * <p>As in the game, a numeric getter takes a number of any width, and a value of the wrong kind counts as absent.
 */
public final class CompoundTag implements Tag {
    // Most compounds are item stacks, with three or four keys.
    private final Map<String, Tag> entries = LinkedHashMap.newLinkedHashMap(4);

    /** Returns the value, or null if there is none. */
    public Tag get(String key) {
        return entries.get(key);
    }

    /** Sets a value and returns this compound. */
    public CompoundTag put(String key, Tag value) {
        entries.put(Objects.requireNonNull(key), Objects.requireNonNull(value, key));
        return this;
    }

    /** Removes a value and returns it, or null if there was none. */
    public Tag remove(String key) {
        return entries.remove(key);
    }

    /** Tells whether the key has a value of any kind. */
    public boolean contains(String key) {
        return entries.containsKey(key);
    }

    /** Returns a live view of the keys. */
    public Set<String> keys() {
        return entries.keySet();
    }

    /** Tells whether there are no keys. */
    public boolean isEmpty() {
        return entries.isEmpty();
    }

    @Override
    public CompoundTag copy() {
        CompoundTag copy = new CompoundTag();
        entries.forEach((key, value) -> copy.entries.put(key, value.copy()));
        return copy;
    }

    /** Does what {@code data merge} does: compounds merge, all else is replaced. Returns this compound. */
    public CompoundTag merge(CompoundTag changes) {
        changes.entries.forEach((key, change) -> {
            if (change instanceof CompoundTag nested && get(key) instanceof CompoundTag present) {
                present.merge(nested);
            } else {
                put(key, change.copy());
            }
        });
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

    /** Returns a compound, or a new empty one that is no part of this one. */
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
        return other instanceof CompoundTag compound && entries.equals(compound.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }

    @Override
    public String toString() {
        return Snbt.canonical(this);
    }

    Map<String, Tag> entries() {
        return entries;
    }

    static IntArrayTag uuidTag(UUID uuid) {
        long high = uuid.getMostSignificantBits();
        long low = uuid.getLeastSignificantBits();
        return new IntArrayTag(new int[] {(int) (high >> 32), (int) high, (int) (low >> 32), (int) low});
    }

    private static long join(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }
}

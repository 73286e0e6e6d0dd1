package dev.tickproof.core.nbt;

import java.util.Arrays;
import java.util.Objects;

/** One NBT value. Tags are equal when their types and contents are, so {@code 1b} is not {@code 1}. */
public sealed interface Tag
        permits Tag.NumberTag,
                Tag.StringTag,
                Tag.ByteArrayTag,
                Tag.IntArrayTag,
                Tag.LongArrayTag,
                ListTag,
                CompoundTag {

    /** Returns a tag that shares no compound with this one. Arrays are shared, and must never be changed. */
    default Tag copy() {
        return this;
    }

    /** Any of the six numeric tags. */
    sealed interface NumberTag extends Tag {
        /** Returns the value, whatever its width. */
        Number number();
    }

    /** An 8-bit integer, which also stands for a boolean. */
    record ByteTag(byte value) implements NumberTag {
        /** Returns {@code 1b} or {@code 0b}. */
        public static ByteTag of(boolean value) {
            return new ByteTag((byte) (value ? 1 : 0));
        }

        @Override
        public Number number() {
            return value;
        }
    }

    /** A 16-bit integer. */
    record ShortTag(short value) implements NumberTag {
        @Override
        public Number number() {
            return value;
        }
    }

    /** A 32-bit integer. */
    record IntTag(int value) implements NumberTag {
        @Override
        public Number number() {
            return value;
        }
    }

    /** A 64-bit integer. */
    record LongTag(long value) implements NumberTag {
        @Override
        public Number number() {
            return value;
        }
    }

    /** A 32-bit floating-point number. */
    record FloatTag(float value) implements NumberTag {
        @Override
        public Number number() {
            return value;
        }
    }

    /** A 64-bit floating-point number. */
    record DoubleTag(double value) implements NumberTag {
        @Override
        public Number number() {
            return value;
        }
    }

    /** A text. */
    record StringTag(String value) implements Tag {
        /** Refuses null here rather than when the tag is written. */
        public StringTag {
            Objects.requireNonNull(value);
        }
    }

    /** An array of bytes. */
    record ByteArrayTag(byte[] value) implements Tag {
        @Override
        public boolean equals(Object other) {
            return other instanceof ByteArrayTag array && Arrays.equals(value, array.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return Snbt.canonical(this);
        }
    }

    /** An array of ints. */
    record IntArrayTag(int[] value) implements Tag {
        @Override
        public boolean equals(Object other) {
            return other instanceof IntArrayTag array && Arrays.equals(value, array.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return Snbt.canonical(this);
        }
    }

    /** An array of longs. */
    record LongArrayTag(long[] value) implements Tag {
        @Override
        public boolean equals(Object other) {
            return other instanceof LongArrayTag array && Arrays.equals(value, array.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return Snbt.canonical(this);
        }
    }
}

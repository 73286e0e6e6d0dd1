package net.minecraft.world.level;

public record ChunkPos(int x, int z) {
    public static int getX(long packed) {
        return (int) packed;
    }

    public static int getZ(long packed) {
        return (int) (packed >> 32);
    }

    public long pack() {
        return Integer.toUnsignedLong(x) | (long) z << 32;
    }
}

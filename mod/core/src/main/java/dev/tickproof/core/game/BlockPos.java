package dev.tickproof.core.game;

/** A cell of the world. */
public record BlockPos(int x, int y, int z) {
    public BlockPos offset(int dx, int dy, int dz) {
        return new BlockPos(x + dx, y + dy, z + dz);
    }

    /** The distance along the axes. */
    public int stepsTo(BlockPos other) {
        return Math.abs(x - other.x) + Math.abs(y - other.y) + Math.abs(z - other.z);
    }

    public Vec3 centre() {
        return new Vec3(x + 0.5, y + 0.5, z + 0.5);
    }

    public ChunkPos chunk() {
        return new ChunkPos(x >> 4, z >> 4);
    }

    @Override
    public String toString() {
        return x + " " + y + " " + z;
    }
}

package dev.tickproof.core.game;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A box of cells, both corners included. */
public record Box(BlockPos min, BlockPos max) {
    /** The box between any two opposite corners. */
    public static Box between(BlockPos a, BlockPos b) {
        return new Box(
                new BlockPos(Math.min(a.x(), b.x()), Math.min(a.y(), b.y()), Math.min(a.z(), b.z())),
                new BlockPos(Math.max(a.x(), b.x()), Math.max(a.y(), b.y()), Math.max(a.z(), b.z())));
    }

    /** The smallest box that holds both. */
    public Box span(Box other) {
        return new Box(between(min, other.min).min, between(max, other.max).max);
    }

    public boolean contains(BlockPos pos) {
        return pos.x() >= min.x()
                && pos.x() <= max.x()
                && pos.y() >= min.y()
                && pos.y() <= max.y()
                && pos.z() >= min.z()
                && pos.z() <= max.z();
    }

    public boolean contains(Vec3 point) {
        return contains(point.cell());
    }

    /** The number of cells, or {@link Long#MAX_VALUE} if there are more. */
    public long volume() {
        return (long) ((max.x() - min.x() + 1.0) * (max.y() - min.y() + 1.0) * (max.z() - min.z() + 1.0));
    }

    /** Visits the cells by y, then x, then z. */
    public void forEach(Consumer<BlockPos> visitor) {
        for (int y = min.y(); y <= max.y(); y++) {
            for (int x = min.x(); x <= max.x(); x++) {
                for (int z = min.z(); z <= max.z(); z++) {
                    visitor.accept(new BlockPos(x, y, z));
                }
            }
        }
    }

    public long chunkCount() {
        return (max.chunk().x() - min.chunk().x() + 1L)
                * (max.chunk().z() - min.chunk().z() + 1L);
    }

    public List<ChunkPos> chunks() {
        List<ChunkPos> chunks = new ArrayList<>();
        for (int x = min.chunk().x(); x <= max.chunk().x(); x++) {
            for (int z = min.chunk().z(); z <= max.chunk().z(); z++) {
                chunks.add(new ChunkPos(x, z));
            }
        }
        return chunks;
    }
}

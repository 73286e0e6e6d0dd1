package dev.tickproof.sim.entity;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The game's {@code Entity.mainSupportingBlockPos}: the nearest of the blocks under a standing entity. */
final class SupportingBlock {
    private static final Comparator<BlockPos> TIE_BREAK = Comparator.comparingInt(BlockPos::y)
            .thenComparingInt(BlockPos::z)
            .thenComparingInt(BlockPos::x)
            .reversed();

    private BlockPos block;
    private boolean stoodOnNoBlock;

    /** Recomputes it after a move. An entity that just slid off an edge still counts as standing on that block. */
    void update(Level level, Entity entity, Vec3 moved) {
        if (!entity.isOnGround()) {
            block = null;
            stoodOnNoBlock = false;
            return;
        }
        Aabb underside = entity.box().slab(Direction.DOWN, 1e-6);
        block = nearest(level, underside, entity.position());
        if (block == null && !stoodOnNoBlock) {
            block = nearest(level, underside.move(-moved.x(), 0, -moved.z()), entity.position());
        }
        stoodOnNoBlock = block == null;
    }

    boolean isOn(BlockPos pos) {
        return pos.equals(block);
    }

    /** The cell at some depth below the feet, in the column of the block that they rest on. */
    BlockPos below(Level level, Vec3 feet, float depth) {
        BlockPos straightDown = feet.add(0, -depth, 0).cell();
        if (block == null) {
            return straightDown;
        }
        boolean tallerThanItsCell =
                level.getBlock(block).collision().boxes().stream().anyMatch(box -> box.maxY() > 1.25);
        return tallerThanItsCell ? block : new BlockPos(block.x(), straightDown.y(), block.z());
    }

    private static BlockPos nearest(Level level, Aabb underside, Vec3 feet) {
        List<BlockPos> under = new ArrayList<>();
        Collisions.forEachBlockBox(level, underside, null, (pos, _) -> under.add(pos));
        return under.stream()
                .min(Comparator.<BlockPos>comparingDouble(
                                pos -> pos.centre().subtract(feet).lengthSquared())
                        .thenComparing(TIE_BREAK))
                .orElse(null);
    }
}

package dev.tickproof.core.watch;

import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Vec3;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** The block changes of the last few ticks, watched or not, among which is what set a resting entity moving. */
final class RecentChanges {
    /** An item that lies still looks at its floor only in every fourth tick. */
    private static final int TICKS = 4;
    /** Bounds the memory when a frozen world is edited on a large scale. */
    private static final int MAX_CHANGES = 1 << 16;
    /** Half the width of a cart, which an edge of a block can hold up. */
    private static final double OVERHANG = 0.49;

    private final SequencedMap<BlockPos, Link> oldestFirst = new LinkedHashMap<>();

    void add(BlockPos pos, Link change) {
        if (change != null) {
            oldestFirst.putLast(pos, change);
            if (oldestFirst.size() > MAX_CHANGES) {
                oldestFirst.pollFirstEntry();
            }
        }
    }

    /** The latest change of the block that an entity was in or on, or else, if it falls, of one under its edge. */
    Link thatMoved(Vec3 feet, boolean falls) {
        BlockPos cell = feet.cell();
        Link inside = oldestFirst.get(cell);
        Link floor = oldestFirst.get(cell.offset(0, -1, 0));
        boolean standsOnFullBlock = feet.y() == cell.y();
        if (!falls || !standsOnFullBlock) {
            Link change = Link.newer(inside, floor);
            return change == null && falls ? newestAround(feet, 0) : change;
        }
        Link under = newestAround(feet, -1);
        return under == null ? inside : under;
    }

    void tickRan(long now) {
        while (!oldestFirst.isEmpty()
                && now - oldestFirst.firstEntry().getValue().time() >= TICKS) {
            oldestFirst.pollFirstEntry();
        }
    }

    private Link newestAround(Vec3 feet, int dy) {
        Link[] newest = new Link[1];
        new Box(
                        feet.add(-OVERHANG, dy, -OVERHANG).cell(),
                        feet.add(OVERHANG, dy, OVERHANG).cell())
                .forEach(pos -> newest[0] = Link.newer(newest[0], oldestFirst.get(pos)));
        return newest[0];
    }
}

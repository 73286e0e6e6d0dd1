package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The times when redstone torches turned off, for burnout: the game's {@code RedstoneTorchBlock.RECENT_TOGGLES}. */
public final class TorchToggles {
    private static final int RECENT_TICKS = 60;

    private final Deque<Toggle> toggles = new ArrayDeque<>();
    private final Map<BlockPos, Integer> counts = new HashMap<>();

    public void add(BlockPos pos, long now) {
        toggles.addLast(new Toggle(pos, now));
        counts.merge(pos, 1, Integer::sum);
    }

    /** How often the torch in a cell went out in the last 60 ticks. */
    public int recent(BlockPos pos, long now) {
        while (!toggles.isEmpty() && now - toggles.getFirst().time() > RECENT_TICKS) {
            counts.compute(toggles.removeFirst().pos(), (_, count) -> count == 1 ? null : count - 1);
        }
        return counts.getOrDefault(pos, 0);
    }

    private record Toggle(BlockPos pos, long time) {}
}

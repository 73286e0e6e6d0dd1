package dev.tickproof.core.cause;

import dev.tickproof.core.game.BlockPos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Remembers the cause of each block event and scheduled tick, from when it is scheduled until it runs. */
public final class ScheduledCauses {
    private record BlockEvent(BlockPos pos, int action, int parameter) {}

    private record Tick(long due, Link cause) {}

    private final Map<BlockEvent, Link> blockEvents = new HashMap<>();
    private final Map<BlockPos, List<Tick>> ticks = new HashMap<>();

    /** The game ignores a duplicate event, so the first cause is kept, even if it is unknown (null). */
    public void queueBlockEvent(BlockPos pos, int action, int parameter, Link cause) {
        BlockEvent event = new BlockEvent(pos, action, parameter);
        if (!blockEvents.containsKey(event)) {
            blockEvents.put(event, cause);
        }
    }

    public Link takeBlockEvent(BlockPos pos, int action, int parameter) {
        return blockEvents.remove(new BlockEvent(pos, action, parameter));
    }

    public void scheduleTick(BlockPos pos, long due, Link cause) {
        if (cause != null) {
            ticks.computeIfAbsent(pos, _ -> new ArrayList<>(1)).add(new Tick(due, cause));
        }
    }

    /**
     * Removes and returns the cause of a tick that is due, or null. A block may schedule its next tick before the due
     * one has run, so a position can have several.
     */
    public Link takeTick(BlockPos pos, long now) {
        List<Tick> pending = ticks.getOrDefault(pos, List.of());
        for (int i = 0; i < pending.size(); i++) {
            if (pending.get(i).due() <= now) {
                Link cause = pending.remove(i).cause();
                if (pending.isEmpty()) {
                    ticks.remove(pos);
                }
                return cause;
            }
        }
        return null;
    }
}

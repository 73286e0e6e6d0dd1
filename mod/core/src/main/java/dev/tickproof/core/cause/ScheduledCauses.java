package dev.tickproof.core.cause;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Remembers the cause of each block event and scheduled tick, from when it is scheduled until it runs.
 *
 * @param <T> what is kept as a cause
 */
public final class ScheduledCauses<T> {
    private record BlockEvent(BlockPos pos, int action, int parameter) {}

    private record Tick<T>(long due, T cause) {}

    private final Map<BlockEvent, T> blockEvents = new HashMap<>();
    private final Map<BlockPos, List<Tick<T>>> ticks = new HashMap<>();

    /** The game ignores a duplicate event, so the first cause is kept, even if it is unknown (null). */
    public void queueBlockEvent(BlockPos pos, int action, int parameter, Supplier<T> cause) {
        BlockEvent event = new BlockEvent(pos, action, parameter);
        if (!blockEvents.containsKey(event)) {
            blockEvents.put(event, cause.get());
        }
    }

    public T takeBlockEvent(BlockPos pos, int action, int parameter) {
        return blockEvents.remove(new BlockEvent(pos, action, parameter));
    }

    public void scheduleTick(BlockPos pos, long due, T cause) {
        ticks.computeIfAbsent(pos, _ -> new ArrayList<>(1)).add(new Tick<>(due, cause));
    }

    /** Forgets the work inside a box, which the game has dropped. */
    public void clear(Box box) {
        blockEvents.keySet().removeIf(event -> box.contains(event.pos()));
        ticks.keySet().removeIf(box::contains);
    }

    /** Visits the causes of the ticks that are pending in a cell. */
    public void forEachTick(BlockPos pos, Consumer<T> visitor) {
        ticks.getOrDefault(pos, List.of()).forEach(tick -> visitor.accept(tick.cause()));
    }

    /**
     * Removes and returns the cause of a tick that is due, or null. A block may schedule its next tick before the due
     * one has run, so a position can have several.
     */
    public T takeTick(BlockPos pos, long now) {
        List<Tick<T>> pending = ticks.getOrDefault(pos, List.of());
        for (int i = 0; i < pending.size(); i++) {
            if (pending.get(i).due() <= now) {
                T cause = pending.remove(i).cause();
                if (pending.isEmpty()) {
                    ticks.remove(pos);
                }
                return cause;
            }
        }
        return null;
    }
}

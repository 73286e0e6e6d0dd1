package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** The scheduled ticks of blocks, or of fluids: at most one for each position and type. */
public final class LevelTicks<T> {
    private static final int MAX_PER_TICK = 65536;
    private static final Comparator<Tick<?>> ORDER = Comparator.<Tick<?>>comparingLong(Tick::due)
            .thenComparingInt(Tick::priority)
            .thenComparingLong(Tick::serial);

    private final Level level;
    private final Ticker<T> ticker;
    private final Map<Slot<T>, Tick<T>> pending = new HashMap<>();
    private final Queue<Tick<T>> queue = new PriorityQueue<>(ORDER);
    private final List<Tick<T>> outOfRange = new ArrayList<>();
    private final LinkedHashSet<Slot<T>> batch = new LinkedHashSet<>();
    private long nextSerial;

    LevelTicks(Level level, Ticker<T> ticker) {
        this.ticker = ticker;
        this.level = level;
    }

    /** Schedules a tick of normal priority, unless one is pending. */
    public void schedule(BlockPos pos, T type, int delay) {
        schedule(pos, type, delay, 0);
    }

    /** Schedules a tick, unless one is pending. Of those due together, lower priorities run first. */
    public void schedule(BlockPos pos, T type, long delay, int priority) {
        Tick<T> tick = new Tick<>(pos, type, level.gameTime() + delay, priority, nextSerial++);
        if (pending.putIfAbsent(new Slot<>(pos, type), tick) == null) {
            queue.add(tick);
            ticker.scheduled(level, pos, tick.due());
        }
    }

    /** Whether a tick is scheduled, not counting those already collected for the current game tick. */
    public boolean hasScheduledTick(BlockPos pos, T type) {
        return pending.containsKey(new Slot<>(pos, type));
    }

    /** Whether a tick was collected for the current game tick and has not run yet. */
    public boolean willTickThisTick(BlockPos pos, T type) {
        return !batch.isEmpty() && batch.contains(new Slot<>(pos, type));
    }

    /** The pending ticks, in the order in which they will run. */
    public List<Tick<T>> all() {
        return pending.values().stream().sorted(ORDER).toList();
    }

    void run() {
        while (!queue.isEmpty() && queue.peek().due() <= level.gameTime() && batch.size() < MAX_PER_TICK) {
            Tick<T> tick = queue.remove();
            if (level.chunks().ticksBlocksAt(tick.pos())) {
                Slot<T> slot = new Slot<>(tick.pos(), tick.type());
                pending.remove(slot);
                batch.add(slot);
            } else {
                outOfRange.add(tick);
            }
        }
        while (!batch.isEmpty()) {
            Slot<T> slot = batch.removeFirst();
            ticker.run(level, slot.pos(), slot.type());
        }
    }

    /** Requeues the ticks that fell due in chunks that were not ticking. */
    void resume() {
        queue.addAll(outOfRange);
        outOfRange.clear();
    }

    void clear(Box box) {
        resume();
        queue.removeIf(tick -> box.contains(tick.pos()));
        pending.keySet().removeIf(slot -> box.contains(slot.pos()));
    }

    /** The game's {@code ScheduledTick}. {@code due} is a game time, and {@code serial} is the order of scheduling. */
    public record Tick<T>(BlockPos pos, T type, long due, int priority, long serial) {}

    private record Slot<T>(BlockPos pos, T type) {}
}

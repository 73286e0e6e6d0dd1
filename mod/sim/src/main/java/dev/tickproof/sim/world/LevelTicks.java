package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** The scheduled block ticks: at most one for each position and type of block. */
public final class LevelTicks {
    private static final int MAX_PER_TICK = 65536;
    private static final Comparator<Tick> ORDER =
            Comparator.comparingLong(Tick::due).thenComparingInt(Tick::priority).thenComparingLong(Tick::serial);

    private final Level level;
    private final Map<Slot, Tick> pending = new HashMap<>();
    private final Queue<Tick> queue = new PriorityQueue<>(ORDER);
    private final List<Tick> outOfRange = new ArrayList<>();
    private final LinkedHashSet<Slot> batch = new LinkedHashSet<>();
    private long nextSerial;

    LevelTicks(Level level) {
        this.level = level;
    }

    /** Schedules a tick of normal priority, unless one is pending. */
    public void schedule(BlockPos pos, BlockType block, int delay) {
        schedule(pos, block, delay, 0);
    }

    /** Schedules a tick, unless one is pending. Of those due together, lower priorities run first. */
    public void schedule(BlockPos pos, BlockType block, long delay, int priority) {
        Tick tick = new Tick(pos, block, level.gameTime() + delay, priority, nextSerial++);
        if (pending.putIfAbsent(new Slot(pos, block), tick) == null) {
            queue.add(tick);
            level.hooks().blockTickScheduled(level, pos, tick.due());
        }
    }

    /** Whether a tick is scheduled, not counting those already collected for the current game tick. */
    public boolean hasScheduledTick(BlockPos pos, BlockType block) {
        return pending.containsKey(new Slot(pos, block));
    }

    /** Whether a tick was collected for the current game tick and has not run yet. */
    public boolean willTickThisTick(BlockPos pos, BlockType block) {
        return !batch.isEmpty() && batch.contains(new Slot(pos, block));
    }

    /** The pending ticks, in the order in which they will run. */
    public List<Tick> all() {
        return pending.values().stream().sorted(ORDER).toList();
    }

    void run() {
        while (!queue.isEmpty() && queue.peek().due() <= level.gameTime() && batch.size() < MAX_PER_TICK) {
            Tick tick = queue.remove();
            if (level.chunks().ticksBlocksAt(tick.pos())) {
                Slot slot = new Slot(tick.pos(), tick.block());
                pending.remove(slot);
                batch.add(slot);
            } else {
                outOfRange.add(tick);
            }
        }
        while (!batch.isEmpty()) {
            run(batch.removeFirst());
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

    private void run(Slot slot) {
        level.hooks().enterBlockTick(level, slot.pos());
        try {
            BlockState state = level.getBlock(slot.pos());
            if (state.is(slot.block())) {
                Behaviours.of(state).tick(level, slot.pos(), state);
            }
        } finally {
            level.hooks().leave();
        }
    }

    /** The game's {@code ScheduledTick}. {@code due} is a game time, and {@code serial} is the order of scheduling. */
    public record Tick(BlockPos pos, BlockType block, long due, int priority, long serial) {}

    private record Slot(BlockPos pos, BlockType block) {}
}

package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** The game's {@code ServerLevel.blockEvents}: a first-in, first-out queue that ignores duplicates. */
public final class BlockEvents {
    private final Level level;
    private final LinkedHashSet<Event> queue = new LinkedHashSet<>();

    BlockEvents(Level level) {
        this.level = level;
    }

    public void add(BlockPos pos, BlockType block, int action, int parameter) {
        queue.add(new Event(pos, block, action, parameter));
        level.hooks().blockEventQueued(level, pos, action, parameter);
    }

    /** Runs all events, including those queued meanwhile. Those in chunks that do not tick stay queued. */
    void run() {
        List<Event> outOfRange = new ArrayList<>();
        while (!queue.isEmpty()) {
            Event event = queue.removeFirst();
            if (level.chunks().ticksBlocksAt(event.pos())) {
                run(event);
            } else {
                outOfRange.add(event);
            }
        }
        queue.addAll(outOfRange);
    }

    Stream<BlockPos> positions() {
        return queue.stream().map(Event::pos);
    }

    void clear(Box box) {
        queue.removeIf(event -> box.contains(event.pos()));
    }

    private void run(Event event) {
        level.hooks().enterBlockEvent(level, event.pos(), event.action(), event.parameter());
        try {
            BlockState state = level.getBlock(event.pos());
            if (state.is(event.block())) {
                Behaviours.of(state).triggerEvent(level, event.pos(), state, event.action(), event.parameter());
            }
        } finally {
            level.hooks().leave();
        }
    }

    private record Event(BlockPos pos, BlockType block, int action, int parameter) {}
}

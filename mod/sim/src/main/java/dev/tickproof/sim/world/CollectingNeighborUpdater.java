package dev.tickproof.sim.world;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Runs updates depth first without recursion. Updates that are requested during another wait until it returns, then run
 * in order, before the rest of the interrupted batch.
 */
final class CollectingNeighborUpdater {
    /** The game's {@code max-chained-neighbor-updates}. It ends a circuit that would never settle. */
    private static final int MAX_CHAIN = 1_000_000;

    private final Deque<Batch> stack = new ArrayDeque<>();
    private final List<Batch> requested = new ArrayList<>();
    private int chained;
    private long chains;

    /** Runs a batch now, or after the update that is running. */
    void submit(Batch batch) {
        if (chained >= MAX_CHAIN) {
            return;
        }
        requested.add(batch);
        if (chained++ == 0) {
            chains++;
            drain();
        }
    }

    /** How many chains of updates have begun. */
    long chains() {
        return chains;
    }

    /** Whether the running batch must pause, because one of its updates asked for others. */
    boolean hasRequests() {
        return !requested.isEmpty();
    }

    private void drain() {
        try {
            while (!requested.isEmpty() || !stack.isEmpty()) {
                while (!requested.isEmpty()) {
                    stack.push(requested.removeLast());
                }
                if (!stack.peek().runNext()) {
                    stack.pop();
                }
            }
        } finally {
            stack.clear();
            requested.clear();
            chained = 0;
        }
    }

    /** One or more updates. */
    interface Batch {
        /** Runs updates up to the first that requests others. True if any are left. */
        boolean runNext();
    }
}

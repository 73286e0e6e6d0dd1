package dev.tickproof.core.watch;

import dev.tickproof.core.cause.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What last filled each container and what last made room in it, watched or not. A container's key is its position or
 * its UUID, and a double chest has two.
 */
final class ContainerCauses {
    /** A hopper that can move an item does so within this many ticks. */
    private static final int COOLDOWN = 8;

    private final Map<Object, History> histories = new HashMap<>();

    private static final class History {
        private Link filled;
        /** The last change that may have taken items out. */
        private Link drained;
        /** The last change that is known to have made room where there was none. */
        private Link opened;
        /** When it sent an item to each of its recent targets. Feeding one does not end its wait for another. */
        private final Map<List<Object>, Long> lastSent = new HashMap<>();
    }

    /** Returns the latest of {@code other}, what filled the source, and what made the room that was lacking. */
    Link ofTransfer(List<Object> from, List<Object> to, Link other, long now) {
        Link cause = other;
        long ready = 0;
        for (History source : known(from)) {
            cause = Link.newer(cause, source.filled);
            ready = Math.max(ready, source.lastSent.getOrDefault(to, 0L));
        }
        // A source that has been ready for longer than a cooldown was waiting, whatever its target holds.
        boolean waited = now - Math.max(ready, cause == null ? 0 : cause.time()) > COOLDOWN;
        for (History target : known(to)) {
            cause = Link.newer(cause, target.opened);
            if (waited && target.drained != null && now - target.drained.time() <= COOLDOWN) {
                target.opened = target.drained;
                cause = Link.newer(cause, target.drained);
            }
        }
        return cause;
    }

    void transferred(List<Object> from, List<Object> to, Link transfer) {
        for (Object key : from) {
            drained(key, transfer);
            Map<List<Object>, Long> lastSent = historyOf(key).lastSent;
            lastSent.values().removeIf(time -> transfer.time() - time > COOLDOWN);
            lastSent.put(to, transfer.time());
        }
        to.forEach(key -> filled(key, transfer));
    }

    Link filledBy(Object key) {
        History history = histories.get(key);
        return history == null ? null : history.filled;
    }

    void filled(Object key, Link change) {
        historyOf(key).filled = change;
    }

    void drained(Object key, Link change) {
        historyOf(key).drained = change;
    }

    /** Notes that the last change that took items out made room where there was none. */
    void opened(Object key) {
        History history = historyOf(key);
        history.opened = history.drained;
    }

    void forget(Object key) {
        histories.remove(key);
    }

    private History historyOf(Object key) {
        return histories.computeIfAbsent(key, _ -> new History());
    }

    private List<History> known(List<Object> keys) {
        return keys.stream().filter(histories::containsKey).map(histories::get).toList();
    }
}

package dev.tickproof.core.audit;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Allows each kind of error report once a second, so that a repeating fault cannot fill the disk. */
public final class Throttle {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Map<String, Long> lastAcquired = new ConcurrentHashMap<>();

    public boolean tryAcquire(String kind) {
        long now = System.nanoTime();
        Long last = lastAcquired.get(kind);
        if (last != null && now - last < INTERVAL_NANOS) {
            return false;
        }
        lastAcquired.put(kind, now);
        return true;
    }
}

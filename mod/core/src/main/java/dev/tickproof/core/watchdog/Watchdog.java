package dev.tickproof.core.watchdog;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.probes.ProbeJar;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs what the server thread was running when it stalled or died.
 *
 * <p>It never goes by the wall clock alone. A probe is timed in the watchdog's own polls and everything else in CPU
 * time, so a process that is suspended, or starved by its host, does not count as stalled.
 */
public final class Watchdog implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);
    /** How long one method of a probe may run. */
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(5);
    /** How far the server's work may put it behind 20 ticks a second. */
    private static final long LAG_LIMIT_MILLIS = 3000;

    private static final long TICK_MILLIS = 50;
    private static final int RESERVE_BYTES = 1 << 20;
    private static final Logger LOGGER = LoggerFactory.getLogger(Watchdog.class);

    private final AuditLog log;
    private volatile Activity running = Activity.TICK;
    private volatile long ticks;
    private volatile boolean closed;
    private Thread server;

    /** Freed when memory runs out, so that the event can still be written. Null from then until the server recovers. */
    private byte[] reserve = new byte[RESERVE_BYTES];
    /** What the last {@code stall} event named, or null if the server has recovered since. */
    private Activity reported;

    private long lagMillis;

    public Watchdog(AuditLog log) {
        this.log = log;
    }

    /**
     * Starts watching the calling thread.
     *
     * @param onHungProbe given a sentence that names the probe, again and again for as long as it does not return
     */
    public void start(Consumer<String> onHungProbe) {
        server = Thread.currentThread();
        Thread.ofPlatform().name("tickproof-watchdog").daemon().start(() -> watch(onHungProbe));
    }

    /** Runs work on the server thread, as the activity to name if the server stalls in it. */
    public <T> T during(Activity activity, Supplier<T> work) {
        Activity outer = running;
        running = activity;
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            crashed(e);
            throw e;
        } finally {
            running = outer;
        }
    }

    /** Counts a tick, frozen or not. */
    public void tickEnded() {
        ticks = ticks + 1; // Only the server thread writes it.
    }

    /** Logs an error that may end the server, unless one is logged already. Any thread may call it. */
    public synchronized void crashed(Throwable error) {
        if (reserve != null) {
            reserve = null;
            lagMillis = LAG_LIMIT_MILLIS;
            report(running, error.getStackTrace(), error.toString());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
    }

    private void watch(Consumer<String> onHungProbe) {
        Sample last = sample();
        Duration inProbe = Duration.ZERO;
        while (!closed) {
            try {
                Thread.sleep(POLL);
                Sample now = sample();
                boolean sameProbeCall = now.running.kind() == Activity.Kind.PROBE && now.running == last.running;
                inProbe = sameProbeCall ? inProbe.plus(POLL) : Duration.ZERO;
                if (inProbe.compareTo(PROBE_LIMIT) >= 0) {
                    onHungProbe.accept(reportHung(now.running));
                } else {
                    trackLag(last, now);
                }
                last = now;
            } catch (OutOfMemoryError e) {
                crashed(e);
            } catch (InterruptedException _) {
                return;
            }
        }
    }

    private synchronized String reportHung(Activity probe) {
        StackTraceElement[] stack = server.getStackTrace();
        lagMillis = LAG_LIMIT_MILLIS;
        if (reported != probe) {
            report(probe, stack, null);
        }
        return "The probe " + probe.probe() + " has not returned from " + probe.callback()
                + ProbeJar.lineIn(stack).map(line -> " (" + line + ")").orElse("") + " in " + PROBE_LIMIT.toSeconds()
                + " s, and the server waits for it.";
    }

    private synchronized void trackLag(Sample last, Sample now) {
        long elapsed = now.wallMillis - last.wallMillis;
        long worked;
        if (now.running.kind() == Activity.Kind.PROBE) {
            worked = Math.max(POLL.toMillis(), Math.min(elapsed, now.cpuMillis - last.cpuMillis)); // It may be asleep.
        } else {
            worked = now.idle ? 0 : Math.min(elapsed, now.cpuMillis - last.cpuMillis);
        }
        lagMillis = Math.clamp(lagMillis + worked - (now.ticks - last.ticks) * TICK_MILLIS, 0, LAG_LIMIT_MILLIS);
        if (reported == null && lagMillis == LAG_LIMIT_MILLIS) {
            report(now.running, server.getStackTrace(), null);
        } else if (reported != null && lagMillis == 0 && !closed) {
            reported = null;
            reserve = new byte[RESERVE_BYTES];
            log.appendFromOtherThread(EventType.STALL_END, AuditLog.NO_SEQ, new JsonObject());
        }
    }

    private void report(Activity activity, StackTraceElement[] stack, String error) {
        if (closed) {
            return;
        }
        reported = activity;
        JsonObject data = Json.object(
                "in", activity.kind(),
                "probe", activity.probe(),
                "callback", activity.callback(),
                "line", ProbeJar.lineIn(stack),
                "error", error);
        LOGGER.warn("The server has stalled: {}", data);
        log.appendFromOtherThread(EventType.STALL, activity.cause(), data);
    }

    private Sample sample() {
        Activity activity = running;
        // The whole process's time, since a server that is short of memory spends it in the garbage collector's thread.
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        boolean idle = activity == Activity.TICK && server.getState() != Thread.State.RUNNABLE;
        return new Sample(
                activity, idle, ticks, Duration.ofNanos(System.nanoTime()).toMillis(), cpu.toMillis());
    }

    private record Sample(Activity running, boolean idle, long ticks, long wallMillis, long cpuMillis) {}
}

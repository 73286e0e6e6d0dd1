package dev.tickproof.sim.clock;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The loop of the game's {@code MinecraftServer}: it ticks when due, and runs tasks in between. */
public final class TickLoop implements Executor {
    /** How long waiting tasks may hold up a tick that is already due. */
    private static final long TASK_GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** A server that falls further behind than this skips the ticks that it missed. */
    private static final long MAX_BACKLOG_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final TickClock clock;
    private final Consumer<Throwable> onTaskFailure;
    private volatile boolean running = true;
    private long lastTickDue;

    /** One server tick. */
    @FunctionalInterface
    public interface Ticker {
        void tick(boolean advancesWorld);
    }

    public TickLoop(TickClock clock, Consumer<Throwable> onTaskFailure) {
        this.clock = clock;
        this.onTaskFailure = onTaskFailure;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    /** Ends the loop after the task or tick that is running. Safe from any thread. */
    public void stop() {
        running = false;
        tasks.add(() -> {});
    }

    /** Loops on the calling thread until stopped. A task that throws is reported; a tick that throws ends the loop. */
    public void run(Ticker ticker) throws InterruptedException {
        lastTickDue = System.nanoTime();
        runTasksUntilTickIsDue();
        while (running) {
            tick(ticker);
            runTasksUntilTickIsDue();
        }
    }

    private void tick(Ticker ticker) {
        long start = System.nanoTime();
        boolean onSchedule = !clock.isDueAtOnce() && nanosUntilTick() > -MAX_BACKLOG_NANOS;
        lastTickDue = onSchedule ? lastTickDue + clock.periodNanos() : start;
        ticker.tick(clock.beginTick());
        clock.endTick(System.nanoTime() - start);
    }

    private void runTasksUntilTickIsDue() throws InterruptedException {
        long start = System.nanoTime();
        while (running) {
            Runnable task = tasks.poll(nanosUntilTick(), TimeUnit.NANOSECONDS);
            if (task == null) {
                return;
            }
            runGuarded(task);
            if (nanosUntilTick() <= 0 && System.nanoTime() - start > TASK_GRACE_NANOS) {
                return;
            }
        }
    }

    private long nanosUntilTick() {
        return clock.isDueAtOnce() ? 0 : lastTickDue + clock.periodNanos() - System.nanoTime();
    }

    private void runGuarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | StackOverflowError e) {
            onTaskFailure.accept(e);
        }
    }
}

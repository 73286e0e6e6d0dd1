package dev.tickproof.sim.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class TickLoopTest {
    private final TickClock clock = new TickClock();
    private final List<Throwable> failures = new ArrayList<>();
    private final TickLoop loop = new TickLoop(clock, failures::add);
    private final List<String> history = new ArrayList<>();

    private void runTicks(int count, Runnable duringEach) throws InterruptedException {
        loop.run(advances -> {
            history.add(advances ? "tick" : "frozen");
            duringEach.run();
            if (history.stream().filter(entry -> !entry.equals("task")).count() == count) {
                loop.stop();
            }
        });
    }

    @Test
    void ticksNoFasterThanTheRateAlsoWhileFrozen() throws InterruptedException {
        clock.setFrozen(true);
        long start = System.nanoTime();
        runTicks(3, () -> {});

        assertThat(history).containsExactly("frozen", "frozen", "frozen");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(150));
    }

    @Test
    void tasksDoNotWaitForATick() throws InterruptedException {
        clock.setRate(1e-6f);
        Thread.startVirtualThread(() -> {
            loop.execute(() -> history.add("task"));
            loop.execute(loop::stop);
        });
        runTicks(1, () -> {});

        assertThat(history).containsExactly("task");
    }

    @Test
    void aSprintIgnoresTheRateAndRunsTasksBetweenItsTicks() throws InterruptedException {
        clock.setRate(1e-6f);
        clock.sprint(3);
        runTicks(3, () -> loop.execute(() -> history.add("task")));

        assertThat(history).containsExactly("tick", "task", "tick", "task", "tick");
    }

    @Test
    void aFloodOfTasksDoesNotStarveTicks() throws InterruptedException {
        flood();
        runTicks(2, () -> {});

        assertThat(history).containsExactly("tick", "tick");
    }

    private void flood() {
        loop.execute(this::flood);
    }

    @Test
    void aTaskThatThrowsIsReportedAndTheLoopGoesOn() throws InterruptedException {
        RuntimeException failure = new IllegalStateException();
        loop.execute(() -> {
            throw failure;
        });
        runTicks(1, () -> {});

        assertThat(failures).containsExactly(failure);
        assertThat(history).containsExactly("tick");
    }
}

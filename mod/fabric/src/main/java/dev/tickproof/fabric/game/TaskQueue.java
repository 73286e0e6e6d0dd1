package dev.tickproof.fabric.game;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.TickTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs core's tasks between ticks only. The server's own {@code execute} will not do: it may run a task inline, or
 * while a tick or a command waits for something.
 */
public final class TaskQueue {
    private static final Logger LOG = LoggerFactory.getLogger("Tickproof");

    private final MinecraftServer server;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private int holds;

    TaskQueue(MinecraftServer server) {
        this.server = server;
    }

    void add(Runnable task) {
        tasks.add(task);
        wakeServer();
    }

    /** Keeps tasks from running until the matching {@link #release}. */
    public void hold() {
        holds++;
    }

    public void release() {
        if (--holds == 0 && !tasks.isEmpty()) {
            wakeServer();
        }
    }

    /** Runs the tasks that are waiting now, unless they are held. Later ones wait, so that ticks cannot starve. */
    public void runWaiting() {
        if (holds > 0) {
            return;
        }
        hold();
        try {
            for (int waiting = tasks.size(); waiting > 0; waiting--) {
                run(tasks.remove());
            }
        } finally {
            release();
        }
    }

    private static void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | LinkageError error) {
            LOG.error("A task of Tickproof failed", error);
        }
    }

    private void wakeServer() {
        server.schedule(new TickTask(server.getTickCount(), this::runWaiting));
    }
}

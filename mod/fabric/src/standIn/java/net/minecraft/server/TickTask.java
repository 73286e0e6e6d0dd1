package net.minecraft.server;

public record TickTask(int tick, Runnable task) implements Runnable {
    @Override
    public void run() {
        task.run();
    }
}

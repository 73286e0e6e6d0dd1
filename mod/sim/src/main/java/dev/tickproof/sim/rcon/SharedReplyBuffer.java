package dev.tickproof.sim.rcon;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * The game's {@code RconConsoleSource}: one reply buffer for all RCON clients. Each client clears and reads it outside
 * the server thread, so simultaneous replies can mix or vanish.
 */
final class SharedReplyBuffer {
    private final StringBuffer buffer = new StringBuffer();
    private final Executor serverThread;
    private final Function<String, List<String>> commands;

    SharedReplyBuffer(Executor serverThread, Function<String, List<String>> commands) {
        this.serverThread = serverThread;
        this.commands = commands;
    }

    /** Blocks until the command has run, and returns what the buffer then holds. */
    String run(String command) {
        buffer.setLength(0);
        try {
            CompletableFuture.runAsync(() -> commands.apply(command).forEach(buffer::append), serverThread)
                    .join();
        } catch (CompletionException e) {
            return "Error executing: " + command + " (" + e.getMessage() + ")";
        }
        return buffer.toString();
    }
}

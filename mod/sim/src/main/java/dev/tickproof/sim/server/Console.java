package dev.tickproof.sim.server;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Reads commands from stdin, one a line. The server goes on when input ends, since in the background it has none. */
final class Console {
    private Console() {}

    static void listen(InputStream input, Consumer<String> commands, ServerLog log) {
        Thread.ofPlatform().daemon().name("Server console handler").start(() -> read(input, commands, log));
    }

    private static void read(InputStream input, Consumer<String> commands, ServerLog log) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    commands.accept(line.strip());
                }
            }
        } catch (IOException e) {
            log.warn("The console can no longer be read: " + e.getMessage());
        }
    }
}

package dev.tickproof.sim.server;

import dev.tickproof.core.state.Secrets;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Writes UTF-8 lines shaped like the game's: {@code [12:00:00] [Server thread/INFO]: text}. Tokens are blanked. */
final class ServerLog {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");

    private final PrintStream output;

    ServerLog(OutputStream output) {
        this.output = new PrintStream(output, true, StandardCharsets.UTF_8);
    }

    void info(String message) {
        write("INFO", message);
    }

    void warn(String message) {
        write("WARN", message);
    }

    void error(String message) {
        write("ERROR", message);
    }

    void error(String message, Throwable cause) {
        error(message);
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        output.print(Secrets.blank(trace.toString()));
    }

    private void write(String level, String message) {
        // Escape line breaks, so that a user's text cannot forge a log line.
        String line = Secrets.blank(message).replace("\r", "\\r").replace("\n", "\\n");
        output.println("[" + TIME.format(LocalTime.now()) + "] ["
                + Thread.currentThread().getName() + "/" + level + "]: " + line);
    }
}

package dev.tickproof.sim.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the process alive between two servers, so that a lab can be reset without the cost of a new JVM. It is asked
 * for with a file, which no client of the protocol can write.
 */
final class Standby {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofNanos(250_000);

    private final Path requested;
    private final Path waiting;

    Standby(Path serverDir) {
        requested = serverDir.resolve("standby.requested");
        waiting = serverDir.resolve("standby.waiting");
    }

    boolean isRequested() {
        return Files.exists(requested);
    }

    /** Says that the folder is free, and waits until the lab has filled it anew. False if the lab never did. */
    boolean await() throws IOException {
        Files.move(requested, waiting);
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (Files.exists(waiting)) {
            if (System.nanoTime() - deadline > 0) {
                Files.deleteIfExists(waiting);
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }
}

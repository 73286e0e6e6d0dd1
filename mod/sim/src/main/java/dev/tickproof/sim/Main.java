package dev.tickproof.sim;

import dev.tickproof.core.Tickproof;
import dev.tickproof.sim.server.SimServer;
import java.nio.file.Path;

/** {@code java -jar tickproof-sim.jar}: runs the embedded server in the working directory. */
public final class Main {
    private Main() {}

    /** Arguments, such as the game's {@code nogui}, are ignored. */
    public static void main(String[] args) {
        Thread.currentThread().setName("Server thread");
        Tickproof.warmUp();
        // A relative path stays right when the server's folder is moved.
        boolean clean = SimServer.run(Path.of(""), System.in, System.out);
        System.exit(clean ? 0 : 1);
    }
}

package dev.tickproof.core;

import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.ops.Operations;
import dev.tickproof.core.ops.Session;
import dev.tickproof.core.probes.Probes;
import dev.tickproof.core.rpc.Dispatcher;
import dev.tickproof.core.rpc.RconTransport;
import dev.tickproof.core.rpc.RequestIntake;
import dev.tickproof.core.rpc.WebSocketListener;
import dev.tickproof.core.schema.Catalog;
import dev.tickproof.core.state.Config;
import dev.tickproof.core.state.StoredJson;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entry point through which an engine runs core. Start and close it on the server thread, while the world is
 * loaded.
 */
public final class Tickproof {
    private static final Logger LOGGER = LoggerFactory.getLogger(Tickproof.class);

    private final Session session;
    private final Dispatcher dispatcher;
    private final RequestIntake intake;
    private final WebSocketListener listener;
    private final ConsoleCommand console;
    private final Hooks hooks;

    /** {@code tickproof/endpoint.json}, by which a client on this machine finds the server. */
    private record Endpoint(String host, int port, String engine, String instance, String session, long pid) {}

    private Tickproof(Session session) throws IOException {
        this.session = session;
        Operations operations = new Operations(session);
        dispatcher = new Dispatcher(session, operations);
        Probes probes = new Probes(session);
        probes.addTo(operations);
        operations.requireComplete();
        intake = new RequestIntake(session, dispatcher);
        listener =
                new WebSocketListener(session.config().host(), session.config().port(), intake);
        console = new ConsoleCommand(session, new RconTransport(intake), address());
        hooks = new GuardedHooks(session, probes, dispatcher);
    }

    /** Loads the slowest parts of {@link #start} on another thread while the world loads. Calling it is optional. */
    public static void warmUp() {
        Thread.ofPlatform().name("tickproof-warm-up").daemon().start(() -> {
            new Catalog();
            AuditLog.warmUp();
        });
    }

    /**
     * Opens the audit log and the websocket.
     *
     * @throws IOException with a message for the server's owner
     */
    public static Tickproof start(Game game, Path serverDir) throws IOException {
        try {
            Tickproof tickproof = new Tickproof(new Session(game, movable(serverDir)));
            tickproof.open();
            return tickproof;
        } catch (FileSystemException e) {
            throw new IOException("Tickproof cannot use its files (" + e + "). Check the disk and its permissions.", e);
        }
    }

    public Hooks hooks() {
        return hooks;
    }

    /** Where clients connect, such as {@code ws://127.0.0.1:25590}. */
    public String address() {
        String host = session.config().host();
        return "ws://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + listener.port();
    }

    /** Runs {@code /tickproof ARGUMENTS}. The engine must ask for permission level 4. */
    public CommandOutcome console(String arguments) {
        return console.run(arguments);
    }

    /** Logs an error that ends the server, with what was running. Any thread may call it. */
    public void crashed(Throwable error) {
        session.watchdog().crashed(error);
    }

    /** Answers the open calls, signs the log's end and stops listening. */
    public void close() {
        session.watchdog().close();
        dispatcher.stop();
        try (listener) {
            session.end();
            Files.deleteIfExists(endpointFile());
        } catch (IOException e) {
            LOGGER.error("Tickproof could not store its state", e);
        }
    }

    /** Names the working directory by a relative path, which stays right when the folder is moved. */
    private static Path movable(Path serverDir) throws IOException {
        Files.createDirectories(serverDir);
        Path here = Path.of("");
        return Files.isSameFile(serverDir, here) ? here : serverDir;
    }

    private void open() throws IOException {
        Config config = session.config();
        try {
            session.begin();
            StoredJson.write(
                    endpointFile(),
                    new Endpoint(
                            config.host(),
                            listener.port(),
                            session.game().engine(),
                            config.instance(),
                            session.log().session(),
                            ProcessHandle.current().pid()));
            session.watchdog().start(intake::refuseWaiting);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
    }

    private Path endpointFile() {
        return session.folder().resolve("endpoint.json");
    }
}

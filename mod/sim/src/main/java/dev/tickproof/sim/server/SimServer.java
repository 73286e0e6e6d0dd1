package dev.tickproof.sim.server;

import dev.tickproof.core.Tickproof;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Permission;
import dev.tickproof.sim.clock.TickClock;
import dev.tickproof.sim.clock.TickLoop;
import dev.tickproof.sim.command.CommandHost;
import dev.tickproof.sim.command.Commands;
import dev.tickproof.sim.rcon.RconServer;
import dev.tickproof.sim.save.WorldSave;
import dev.tickproof.sim.world.Level;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The game's {@code DedicatedServer}: loads the world, starts core and RCON, ticks until stopped, and saves. */
public final class SimServer implements CommandHost {
    /** How long a signal waits for the world to be saved. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(60);

    private static final Duration AUTOSAVE_PERIOD = Duration.ofMinutes(1);
    private static final int OUT_OF_MEMORY_EXIT = 3;

    private final ServerProperties properties;
    private final ServerLog log;
    private final Level level;
    private final TickClock clock = new TickClock();
    private final TickLoop loop;
    private final SimGame game;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private Tickproof core;

    private SimServer(ServerProperties properties, ServerLog log) throws IOException {
        this.properties = properties;
        this.log = log;
        log.info("Preparing level \"" + properties.worldDir().getFileName() + "\"");
        level = WorldSave.open(properties.worldDir(), properties.seed());
        loop = new TickLoop(clock, failure -> log.error("Error executing task on Server", failure));
        game = new SimGame(this, loop);
        level.setCommandRunner(Commands.forCommandBlocks(this));
    }

    /**
     * Runs a server on the calling thread, and another after each {@link Standby}. False if it failed to start, crashed
     * or could not save; see the log.
     */
    public static boolean run(Path serverDir, InputStream console, OutputStream output) {
        ServerLog log = new ServerLog(output);
        Standby standby = new Standby(serverDir);
        try {
            boolean clean = runOnce(serverDir, console, log, false);
            while (clean && standby.isRequested() && standby.await()) {
                // Frozen from the start, so that the game time does not depend on how soon the first call comes.
                clean = runOnce(serverDir, InputStream.nullInputStream(), log, true);
            }
            return clean;
        } catch (IOException e) {
            // The message of a file system's own error is often no more than a path.
            log.error("Failed to start the server: " + (e instanceof FileSystemException ? e : e.getMessage()));
            return false;
        }
    }

    private static boolean runOnce(Path serverDir, InputStream console, ServerLog log, boolean frozen)
            throws IOException {
        long startNanos = System.nanoTime();
        log.info("Starting Tickproof's embedded server for Minecraft " + SimGame.MINECRAFT_VERSION);
        ServerProperties properties = ServerProperties.read(serverDir);
        try (var _ = SessionLock.acquire(properties.worldDir())) {
            SimServer server = new SimServer(properties, log);
            server.clock.setFrozen(frozen);
            return server.serve(serverDir, console, startNanos);
        }
    }

    private boolean serve(Path serverDir, InputStream console, long startNanos) throws IOException {
        Thread shutdownHook = new Thread(this::stopAndWait, "Server Shutdown Thread");
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        Timer autosave = new Timer("Autosave", true);
        // RCON binds first, so that a port in use leaves no session in the audit log.
        try (var _ = startRcon()) {
            core = Tickproof.start(game, serverDir);
            game.setHooks(core.hooks());
            Thread.setDefaultUncaughtExceptionHandler(this::threadDied);
            log.info("Tickproof running on " + core.address());
            Console.listen(console, line -> loop.execute(() -> runForConsole(line)), log);
            log.info(String.format(Locale.ROOT, "Done (%.3fs)!", (System.nanoTime() - startNanos) / 1e9));
            startAutosave(autosave);
            boolean ranCleanly = tickUntilStopped();
            return shutDown(new Standby(serverDir).isRequested()) && ranCleanly;
        } finally {
            stopped.countDown();
            // The timer and the hook would keep this world in memory while the next server runs.
            autosave.cancel();
            removeHook(shutdownHook);
        }
    }

    private static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The process is ending, and the hook is what stopped this server.
        }
    }

    /** Goes by the wall clock, since a frozen world can be edited too. */
    private void startAutosave(Timer timer) {
        TimerTask task = new TimerTask() {
            @Override
            public void run() {
                loop.execute(SimServer.this::save);
            }
        };
        timer.schedule(task, AUTOSAVE_PERIOD.toMillis(), AUTOSAVE_PERIOD.toMillis());
    }

    private Closeable startRcon() throws IOException {
        if (!properties.rconEnabled()) {
            return () -> {};
        }
        if (properties.rconPassword().isEmpty()) {
            log.warn("No rcon password set in server.properties, rcon disabled!");
            return () -> {};
        }
        InetSocketAddress address = properties.rconAddress();
        RconServer rcon = RconServer.start(address, properties.rconPassword(), loop, this::runForRcon);
        log.info("RCON running on " + address.getHostString() + ":" + rcon.port());
        return rcon;
    }

    private List<String> runForRcon(String line) {
        return game.dispatch(CommandOrigin.RCON, "Rcon", Permission.OWNER, line).messages();
    }

    private void runForConsole(String line) {
        game.dispatch(CommandOrigin.CONSOLE, SimGame.CONSOLE_NAME, Permission.OWNER, line)
                .messages()
                .forEach(log::info);
    }

    private boolean tickUntilStopped() {
        try {
            loop.run(game::tick);
            return true;
        } catch (RuntimeException | StackOverflowError | InterruptedException e) {
            core.crashed(e);
            log.error("Encountered an unexpected exception", e);
            return false;
        }
    }

    /** Without memory nothing can be relied on, so the process ends unsaved, once the audit log says what ran. */
    private void threadDied(Thread thread, Throwable error) {
        boolean fatal = error instanceof OutOfMemoryError;
        try {
            if (fatal) {
                core.crashed(error);
            }
            log.error("Uncaught in " + thread.getName(), error);
        } finally {
            if (fatal) {
                Runtime.getRuntime().halt(OUT_OF_MEMORY_EXIT);
            }
        }
    }

    private boolean shutDown(boolean discardsWorld) {
        log.info("Stopping server");
        try {
            if (discardsWorld) {
                return true;
            }
            log.info("Saving worlds");
            return save();
        } finally {
            core.close();
        }
    }

    private void stopAndWait() {
        stop();
        try {
            if (!stopped.await(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                log.error("The server did not stop in time. The world is as it was last saved.");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public Level level() {
        return level;
    }

    @Override
    public TickClock clock() {
        return clock;
    }

    @Override
    public int maxPlayers() {
        return properties.maxPlayers();
    }

    @Override
    public boolean save() {
        try {
            WorldSave.save(level, properties.worldDir());
            return true;
        } catch (IOException e) {
            log.error("Failed to save the world: " + e);
            return false;
        }
    }

    @Override
    public void stop() {
        loop.stop();
    }

    @Override
    public void broadcast(String line) {
        log.info(line);
    }

    @Override
    public CommandOutcome tickproof(String arguments) {
        return core.console(arguments);
    }
}

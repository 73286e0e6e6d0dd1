package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.LogFolder;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.Permission;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.player.Chat;
import dev.tickproof.core.player.Players;
import dev.tickproof.core.schema.Catalog;
import dev.tickproof.core.schema.Operation;
import dev.tickproof.core.state.Config;
import dev.tickproof.core.state.Tokens;
import dev.tickproof.core.watch.HookGuard;
import dev.tickproof.core.watch.Recorder;
import dev.tickproof.core.watch.Watch;
import dev.tickproof.core.watchdog.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;

/** The parts of core that last from a server's start to its stop, and that operations work with. */
public final class Session {
    private static final long REVISIONS_PER_EVENT = 1_000_000;

    private final Game game;
    private final Path folder;
    private final Config config;
    private final Catalog catalog = new Catalog();
    private final Tokens tokens;
    private final AuditLog log;
    private final Causes causes;
    private final Recorder recorder;
    private final HookGuard guard;
    private final Watchdog watchdog;
    private final Players players;
    private final Chat chat;
    private final Runs runs = new Runs(this);
    private long revision;
    private long ticks;

    /** Reads the settings and what the last session left. Nothing is logged before {@link #begin}. */
    public Session(Game game, Path serverDir) throws IOException {
        this.game = game;
        folder = serverDir.resolve("tickproof");
        config = Config.load(folder.resolve("config.json"));
        tokens = new Tokens(
                folder.resolve("evaluator.token"),
                catalog.all().stream().map(Operation::name).toList());
        log = new AuditLog(new LogFolder(serverDir.resolve("audit")), game.engine(), game::gameTime);
        causes = new Causes(log, game::gameTime);
        recorder = new Recorder(game, log, causes, this::raiseRevision);
        guard = new HookGuard(game, log, causes);
        watchdog = new Watchdog(log);
        players = new Players(game);
        chat = new Chat(players, causes, game::gameTime, InstantSource.system());
        SavedState.restore(this);
    }

    public void begin() throws IOException {
        if (config.audit()) {
            log.open(Json.object(
                    "instance", config.instance(),
                    "version", catalog.version(),
                    "minecraft", game.minecraftVersion(),
                    "capabilities", game.capabilities().stream().sorted().toList(),
                    "run", runs.id(),
                    "watch", recorder.watch().map(Watch::toJson)));
            // Start far above the revisions of earlier sessions, so that an old `expect_revision` never matches by
            // chance.
            revision += (log.seq() - 1) * REVISIONS_PER_EVENT;
        }
    }

    public void end() throws IOException {
        log.close(totals());
        SavedState.save(this);
    }

    /** Returns the session's counts of events, entities and ticks, and the time spent in hooks. */
    public JsonObject totals() {
        return Json.object(
                "events", log.counts(),
                "entities_added", recorder.entitiesAdded(),
                "ticks", ticks,
                "hook_nanos", guard.nanos());
    }

    /** Stores what must outlast a restart. */
    public void persist() {
        SavedState.update(this);
    }

    /** Returns the time of day. It runs a command, which is the only way known to work on the real game. */
    public Optional<Integer> dayTime() {
        CommandOutcome day = recorder.unlogged(() -> game.runCommand("time query day", Permission.OWNER));
        return day.success() ? Optional.of(day.result()) : Optional.empty();
    }

    public void countTick() {
        ticks++;
        raiseRevision();
    }

    public void raiseRevision() {
        revision++;
    }

    public long revision() {
        return revision;
    }

    public Game game() {
        return game;
    }

    /** The server's {@code tickproof} folder. */
    public Path folder() {
        return folder;
    }

    public Config config() {
        return config;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Tokens tokens() {
        return tokens;
    }

    public AuditLog log() {
        return log;
    }

    public Causes causes() {
        return causes;
    }

    public Recorder recorder() {
        return recorder;
    }

    public HookGuard guard() {
        return guard;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    public Players players() {
        return players;
    }

    public Chat chat() {
        return chat;
    }

    public Runs runs() {
        return runs;
    }
}

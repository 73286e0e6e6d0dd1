package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Permission;
import dev.tickproof.sim.clock.TickClock;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;

/** A real level and clock with no process around them. */
final class TestServer implements CommandHost {
    final List<String> broadcasts = new ArrayList<>();
    boolean stopped;
    boolean diskFull;

    private final Level level;
    private final TickClock clock = new TickClock();

    TestServer(long seed) {
        level = new Level(seed);
        level.setCommandRunner(Commands.forCommandBlocks(this));
    }

    static TestServer withLoadedChunks() {
        TestServer server = new TestServer(1);
        server.given("forceload add 0 0 31 31");
        return server;
    }

    CommandOutcome run(String command) {
        return Commands.run(this, "Rcon", Permission.OWNER, command);
    }

    /** The messages as RCON joins them. */
    String reply(String command) {
        return String.join("", run(command).messages());
    }

    void given(String... commands) {
        for (String command : commands) {
            CommandOutcome outcome = run(command);
            assertThat(outcome.success())
                    .as("%s: %s", command, outcome.messages())
                    .isTrue();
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
        return 8;
    }

    @Override
    public boolean save() {
        return !diskFull;
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public void broadcast(String line) {
        broadcasts.add(line);
    }

    @Override
    public CommandOutcome tickproof(String arguments) {
        return new CommandOutcome(List.of("core: " + arguments), !arguments.isEmpty(), 1);
    }
}

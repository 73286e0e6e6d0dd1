package dev.tickproof.sim.server;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.Capability;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.Permission;
import dev.tickproof.core.game.World;
import dev.tickproof.sim.command.CommandHost;
import dev.tickproof.sim.command.Commands;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

/** Implements core's {@link Game} for the embedded server, and reports ticks and commands to the audit hooks. */
final class SimGame implements Game {
    static final String MINECRAFT_VERSION = "26.2";
    static final String CONSOLE_NAME = "Server";

    private final CommandHost host;
    private final Executor tasks;
    private final Thread serverThread = Thread.currentThread();
    private Hooks hooks = Hooks.NONE;

    /** Must be called on the server thread. */
    SimGame(CommandHost host, Executor tasks) {
        this.host = host;
        this.tasks = tasks;
    }

    void setHooks(Hooks hooks) {
        this.hooks = hooks;
        host.level().setHooks(hooks);
    }

    void tick(boolean advancesWorld) {
        if (advancesWorld) {
            host.level().tick();
        }
        hooks.tickEnded(advancesWorld);
    }

    /** Runs a command line, which may start with a slash, for any sender. */
    CommandOutcome dispatch(CommandOrigin origin, String sender, Permission permission, String line) {
        String command = line.startsWith("/") ? line.substring(1) : line;
        hooks.enterCommand(origin, sender, command);
        try {
            return Commands.run(host, sender, permission, command);
        } finally {
            hooks.leave();
        }
    }

    @Override
    public String engine() {
        return "sim";
    }

    @Override
    public String minecraftVersion() {
        return MINECRAFT_VERSION;
    }

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.of(Capability.ENTITY_IDS, Capability.COLLISION_HOOK, Capability.TRANSFER_HOOK);
    }

    @Override
    public void execute(Runnable task) {
        tasks.execute(task);
    }

    @Override
    public boolean onServerThread() {
        return Thread.currentThread() == serverThread;
    }

    @Override
    public long gameTime() {
        return host.level().gameTime();
    }

    @Override
    public boolean isFrozen() {
        return host.clock().isFrozen();
    }

    @Override
    public void setFrozen(boolean frozen) {
        host.clock().setFrozen(frozen);
    }

    @Override
    public void sprint(int ticks) {
        host.clock().sprint(ticks);
    }

    @Override
    public CommandOutcome runCommand(String command, Permission permission) {
        return dispatch(CommandOrigin.CALL, CONSOLE_NAME, permission, command);
    }

    @Override
    public Optional<World> world(String dimension) {
        return host.level().dimension().equals(dimension) ? Optional.of(host.level()) : Optional.empty();
    }

    @Override
    public List<Actor> players() {
        return List.of();
    }

    @Override
    public void chooseNextEntityId(int id) {
        host.level().chooseNextEntityId(id);
    }

    @Override
    public void seedUuids(long seed) {
        host.level().entityIds().seedUuids(seed);
    }
}

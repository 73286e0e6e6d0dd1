package net.minecraft.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import net.minecraft.commands.CommandSource;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.core.RegistryAccess;
import net.minecraft.network.chat.Component;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.players.PlayerList;

/** A server that its test turns by hand: {@link #tick} and {@link #runTasks} are the halves of the game's loop. */
public abstract class MinecraftServer implements CommandSource {
    public final List<String> console = new ArrayList<>();
    public boolean paused;
    public Runnable duringTick = () -> {};

    private final ServerLevel overworld = new ServerLevel("minecraft:overworld");
    private final ServerLevel nether = new ServerLevel("minecraft:the_nether");
    private final ServerTickRateManager clock = new ServerTickRateManager();
    private final PlayerList players = new PlayerList();
    private final Commands commands = new Commands();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private int tickCount;

    public void tick() {
        clock.beforeTick();
        tickServer(() -> true);
    }

    protected void tickServer(BooleanSupplier haveTime) {
        if (paused) {
            return;
        }
        tickCount++;
        if (clock.startTick()) {
            overworld.tick();
        }
        duringTick.run();
    }

    /** What the game does between ticks, and also whenever it waits for something. */
    public void runTasks() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    public void schedule(Runnable task) {
        tasks.add(task);
    }

    public int getTickCount() {
        return tickCount;
    }

    public String getServerVersion() {
        return "26.2";
    }

    public Iterable<ServerLevel> getAllLevels() {
        return List.of(nether, overworld);
    }

    public ServerLevel overworld() {
        return overworld;
    }

    public RegistryAccess.Frozen registryAccess() {
        return new RegistryAccess.Frozen() {};
    }

    public ServerTickRateManager tickRateManager() {
        return clock;
    }

    public PlayerList getPlayerList() {
        return players;
    }

    public Commands getCommands() {
        return commands;
    }

    public CommandSourceStack createCommandSourceStack() {
        return new CommandSourceStack(this, "Server", null);
    }

    @Override
    public void sendSystemMessage(Component message) {
        console.add(message.getString());
    }
}

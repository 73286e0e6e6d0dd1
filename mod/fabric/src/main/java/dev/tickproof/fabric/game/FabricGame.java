package dev.tickproof.fabric.game;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.Capability;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Permission;
import dev.tickproof.core.game.World;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import net.minecraft.core.HolderLookup;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.ServerTickRateManager;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.ticks.LevelTicks;

/** A Minecraft server as a {@link Game}. */
public final class FabricGame implements Game {
    private final MinecraftServer server;
    private final Set<Capability> capabilities;
    private final Thread serverThread = Thread.currentThread();
    private final TaskQueue tasks;
    private final Map<Level, FabricWorld> worlds = new IdentityHashMap<>();

    /** To be called on the server thread. */
    public FabricGame(MinecraftServer server, Set<Capability> capabilities) {
        this.server = server;
        this.capabilities = Collections.unmodifiableSet(capabilities);
        this.tasks = new TaskQueue(server);
    }

    @Override
    public String engine() {
        return "fabric";
    }

    @Override
    public String minecraftVersion() {
        return server.getServerVersion();
    }

    @Override
    public Set<Capability> capabilities() {
        return capabilities;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    @Override
    public boolean onServerThread() {
        return Thread.currentThread() == serverThread;
    }

    @Override
    public long gameTime() {
        return server.overworld().getGameTime();
    }

    @Override
    public boolean isFrozen() {
        return server.tickRateManager().isFrozen();
    }

    @Override
    public void setFrozen(boolean frozen) {
        ServerTickRateManager clock = server.tickRateManager();
        if (clock.isSprinting() && !clock.stopSprinting()) {
            // A sprint in its last tick cannot be stopped, and its end would overwrite the freeze state that we set.
            // Starting a new sprint and stopping that avoids this.
            clock.requestGameToSprint(1);
            clock.stopSprinting();
        }
        clock.stopStepping();
        clock.setFrozen(frozen);
    }

    @Override
    public void sprint(int ticks) {
        // Ask for a spare tick, as the game's count is not exact. Core ends the sprint, so only too few would matter.
        server.tickRateManager().requestGameToSprint(Math.clamp(ticks + 1L, 1, Integer.MAX_VALUE));
    }

    @Override
    public CommandOutcome runCommand(String command, Permission permission) {
        return CommandRun.run(server, command, permission);
    }

    @Override
    public Optional<World> world(String dimension) {
        return findWorld(world -> world.dimension().equals(dimension));
    }

    @Override
    public List<Actor> players() {
        return server.getPlayerList().getPlayers().stream().map(this::actor).toList();
    }

    @Override
    public void chooseNextEntityId(int id) {
        throw new GameRefusal("The fabric engine cannot choose entity ids: the game hands them out itself");
    }

    @Override
    public void seedUuids(long seed) {
        // The game draws its UUIDs at random, whatever the world's seed.
    }

    public TaskQueue tasks() {
        return tasks;
    }

    public World view(Level level) {
        FabricWorld world = worlds.get(level);
        if (world == null) {
            world = new FabricWorld(this, (ServerLevel) level);
            worlds.put(level, world);
        }
        return world;
    }

    public GameEntity view(Entity entity) {
        return new FabricEntity(this, entity);
    }

    /** Returns the world that owns this queue of block or fluid ticks. */
    public Optional<World> ownerOf(LevelTicks<?> ticks) {
        return findWorld(
                world -> world.level().getBlockTicks() == ticks || world.level().getFluidTicks() == ticks);
    }

    public boolean holdsFluidTicks(World world, LevelTicks<?> ticks) {
        return ((FabricWorld) world).level().getFluidTicks() == ticks;
    }

    /** The player as it is now, or the operator for whom it is acting. */
    public Actor actor(ServerPlayer player) {
        if (player instanceof OperatorPlayer operatorPlayer) {
            return operatorPlayer.operator();
        }
        return new Actor(
                player.getScoreboardName(),
                player.getUUID(),
                view(player.level()).dimension(),
                Convert.toCore(player.position()),
                Convert.toCore(player.getEyePosition(1)),
                player.getYRot(),
                player.getXRot());
    }

    HolderLookup.Provider registries() {
        return server.registryAccess();
    }

    private Optional<World> findWorld(Predicate<FabricWorld> wanted) {
        for (ServerLevel level : server.getAllLevels()) {
            FabricWorld world = (FabricWorld) view(level);
            if (wanted.test(world)) {
                return Optional.of(world);
            }
        }
        return Optional.empty();
    }
}

package dev.tickproof.fabric;

import dev.tickproof.core.Tickproof;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.fabric.game.FabricGame;
import dev.tickproof.fabric.hook.Reporter;
import java.io.IOException;
import java.util.List;
import net.fabricmc.api.ModInitializer;
import net.fabricmc.fabric.api.command.v2.CommandRegistrationCallback;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLifecycleEvents;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.dedicated.DedicatedServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mod's entry point: runs core for as long as the server runs. */
public final class TickproofMod implements ModInitializer {
    private static final Logger LOG = LoggerFactory.getLogger("Tickproof");

    private Tickproof core;
    private String whyNotRunning = "the server is starting";

    @Override
    public void onInitialize() {
        ServerLifecycleEvents.SERVER_STARTED.register(this::start);
        ServerLifecycleEvents.SERVER_STOPPING.register(_ -> stop());
        CommandRegistrationCallback.EVENT.register(
                (dispatcher, _, _) -> TickproofCommand.register(dispatcher, this::console));
    }

    private void start(MinecraftServer server) {
        try {
            FabricGame game = new FabricGame(server, OptionalHooks.applied());
            core = Tickproof.start(game, FabricLoader.getInstance().getGameDir());
            Reporter.attach(game, core.hooks());
            LOG.info("Tickproof is listening on {}, with {}", core.address(), game.capabilities());
            warnIfItPauses(server);
        } catch (IOException | RuntimeException | LinkageError error) {
            whyNotRunning = error instanceof IOException ? error.getMessage() : error.toString();
            LOG.error("TICKPROOF COULD NOT START, and nothing on this server is audited: {}", whyNotRunning, error);
        }
    }

    private static void warnIfItPauses(MinecraftServer server) {
        if (server instanceof DedicatedServer dedicated && dedicated.pauseWhenEmptySeconds() > 0) {
            LOG.warn(
                    "This server stops its clock after {} s without a player, whether frozen or not."
                            + " Set pause-when-empty-seconds=0 in server.properties.",
                    dedicated.pauseWhenEmptySeconds());
        }
    }

    private void stop() {
        Reporter.detach();
        if (core != null) {
            core.close();
            core = null;
            whyNotRunning = "the server is stopping";
        }
    }

    private CommandOutcome console(String arguments) {
        return core == null
                ? new CommandOutcome(List.of("Tickproof is not running: " + whyNotRunning), false, 0)
                : core.console(arguments);
    }
}

package dev.tickproof.fabric.hook;

import com.mojang.brigadier.ParseResults;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.fabric.game.CommandRun;
import dev.tickproof.fabric.mixin.required.CommandSourceStackAccess;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.functions.CommandFunction;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.rcon.RconConsoleSource;

/** Ticks and commands, during both of which core's tasks are held back. */
public final class ServerHooks {
    private static long timeBeforeTick;

    private ServerHooks() {}

    public static void tickStarted() {
        Reporter.report("tickEnded", (game, _) -> {
            game.tasks().hold();
            timeBeforeTick = game.gameTime();
        });
    }

    public static void tickEnded() {
        // The game time shows whether the world advanced. The freeze state is wrong during a step or an empty-server
        // pause.
        Reporter.report("tickEnded", (game, hooks) -> hooks.tickEnded(game.gameTime() != timeBeforeTick));
        Reporter.report("tickEnded", (game, _) -> {
            game.tasks().release();
            // A server that sprints or lags puts off its own queue for several ticks.
            game.tasks().runWaiting();
        });
    }

    public static Scope holdTasks() {
        return Reporter.report("enterCommand", (game, _) -> game.tasks().hold())
                ? () -> Reporter.report("leave", (game, _) -> game.tasks().release())
                : Scope.NONE;
    }

    public static Scope enterCommand(ParseResults<CommandSourceStack> parsed, String command) {
        return Reporter.enter("enterCommand", (_, hooks) -> {
            CommandSourceStack sender = parsed.getContext().getSource();
            hooks.enterCommand(origin(sender), sender.getTextName(), command);
        });
    }

    /** Its sender is the server's own, as the console's is, but nobody typed it. */
    public static Scope enterFunction(CommandFunction<?> function, CommandSourceStack sender) {
        return Reporter.enter(
                "enterCommand",
                (_, hooks) ->
                        hooks.enterCommand(CommandOrigin.OTHER, sender.getTextName(), "function " + function.id()));
    }

    private static CommandOrigin origin(CommandSourceStack sender) {
        return switch (((CommandSourceStackAccess) sender).tickproof$source()) {
            case CommandRun _ -> CommandOrigin.CALL;
            case RconConsoleSource _ -> CommandOrigin.RCON;
            case MinecraftServer _ -> CommandOrigin.CONSOLE;
            default -> sender.getEntity() instanceof ServerPlayer ? CommandOrigin.PLAYER : CommandOrigin.OTHER;
        };
    }
}

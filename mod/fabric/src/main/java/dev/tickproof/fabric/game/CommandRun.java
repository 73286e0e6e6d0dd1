package dev.tickproof.fabric.game;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Permission;
import dev.tickproof.fabric.mixin.required.CommandsAccess;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.commands.CommandSource;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.network.chat.Component;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.permissions.LevelBasedPermissionSet;

/** The sender of a command that core runs. It collects what the command says and returns. */
public final class CommandRun implements CommandSource {
    private final List<String> messages = new ArrayList<>();
    private boolean success;
    private int result;

    private CommandRun() {}

    static CommandOutcome run(MinecraftServer server, String command, Permission permission) {
        CommandRun run = new CommandRun();
        CommandSourceStack sender =
                server.createCommandSourceStack().withSource(run).withCallback(run::branchEnded);
        if (permission == Permission.GAMEMASTER) {
            sender = sender.withPermission(LevelBasedPermissionSet.GAMEMASTER);
        }
        // Inside another command the game would only queue this one. Hiding the outer one makes it run at once.
        ThreadLocal<Object> running = CommandsAccess.tickproof$runningCommand();
        Object outer = running.get();
        running.remove();
        try {
            server.getCommands().performPrefixedCommand(sender, command);
        } finally {
            running.set(outer);
        }
        return new CommandOutcome(List.copyOf(run.messages), run.success, run.result);
    }

    private void branchEnded(boolean succeeded, int returned) {
        success |= succeeded;
        result += returned;
    }

    @Override
    public void sendSystemMessage(Component message) {
        messages.add(message.getString());
    }

    @Override
    public boolean acceptsSuccess() {
        return true;
    }

    @Override
    public boolean acceptsFailure() {
        return true;
    }

    @Override
    public boolean shouldInformAdmins() {
        return false;
    }
}

package net.minecraft.commands;

import com.mojang.brigadier.CommandDispatcher;
import com.mojang.brigadier.ParseResults;
import com.mojang.brigadier.arguments.ArgumentType;
import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.builder.RequiredArgumentBuilder;
import com.mojang.brigadier.context.CommandContextBuilder;
import com.mojang.brigadier.exceptions.CommandSyntaxException;
import java.util.ArrayDeque;
import java.util.Queue;
import net.minecraft.network.chat.Component;
import net.minecraft.server.permissions.PermissionCheck;
import net.minecraft.server.permissions.PermissionProviderCheck;

/** As in the game, a command started inside another is queued, and runs after it. */
public class Commands {
    public static final PermissionCheck LEVEL_OWNERS = new PermissionCheck() {};
    private static final ThreadLocal<Queue<Runnable>> CURRENT_EXECUTION_CONTEXT = new ThreadLocal<>();

    public final CommandDispatcher<CommandSourceStack> dispatcher = new CommandDispatcher<>();

    public enum CommandSelection {
        DEDICATED
    }

    public static LiteralArgumentBuilder<CommandSourceStack> literal(String name) {
        return new LiteralArgumentBuilder<CommandSourceStack>().named(name);
    }

    public static <T> RequiredArgumentBuilder<CommandSourceStack, T> argument(String name, ArgumentType<T> type) {
        return new RequiredArgumentBuilder<CommandSourceStack, T>().named(name);
    }

    public static <T> PermissionProviderCheck<T> hasPermission(PermissionCheck check) {
        return new PermissionProviderCheck<>();
    }

    public void performPrefixedCommand(CommandSourceStack source, String command) {
        performCommand(new ParseResults<>(new CommandContextBuilder<>(source)), command);
    }

    public void performCommand(ParseResults<CommandSourceStack> parsed, String command) {
        Runnable work = () -> execute(parsed.getContext().getSource(), command);
        if (CURRENT_EXECUTION_CONTEXT.get() != null) {
            CURRENT_EXECUTION_CONTEXT.get().add(work);
            return;
        }
        CURRENT_EXECUTION_CONTEXT.set(new ArrayDeque<>());
        try {
            for (Runnable next = work;
                    next != null;
                    next = CURRENT_EXECUTION_CONTEXT.get().poll()) {
                next.run();
            }
        } finally {
            CURRENT_EXECUTION_CONTEXT.remove();
        }
    }

    private void execute(CommandSourceStack source, String command) {
        try {
            source.callback().onResult(true, dispatcher.execute(command, source));
        } catch (CommandSyntaxException error) {
            source.sendFailure(Component.literal(error.getMessage()));
        }
    }
}

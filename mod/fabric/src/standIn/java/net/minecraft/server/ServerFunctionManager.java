package net.minecraft.server;

import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.functions.CommandFunction;

/** Runs a function without passing through {@code Commands.performCommand}, as the game does. */
public class ServerFunctionManager {
    public Runnable lines = () -> {};

    public void execute(CommandFunction<CommandSourceStack> function, CommandSourceStack sender) {
        lines.run();
    }
}

package dev.tickproof.fabric;

import com.mojang.brigadier.CommandDispatcher;
import com.mojang.brigadier.arguments.StringArgumentType;
import com.mojang.brigadier.context.CommandContext;
import dev.tickproof.core.game.CommandOutcome;
import java.util.function.Function;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.network.chat.Component;

/** {@code /tickproof}, for permission level 4. Core parses its arguments. */
final class TickproofCommand {
    private static final String ARGUMENTS = "arguments";

    private TickproofCommand() {}

    static void register(CommandDispatcher<CommandSourceStack> dispatcher, Function<String, CommandOutcome> console) {
        dispatcher.register(Commands.literal("tickproof")
                .requires(Commands.hasPermission(Commands.LEVEL_OWNERS))
                .executes(context -> reply(context, console.apply("")))
                .then(Commands.argument(ARGUMENTS, StringArgumentType.greedyString())
                        .executes(context ->
                                reply(context, console.apply(StringArgumentType.getString(context, ARGUMENTS))))));
    }

    private static int reply(CommandContext<CommandSourceStack> context, CommandOutcome outcome) {
        CommandSourceStack sender = context.getSource();
        for (String message : outcome.messages()) {
            if (outcome.success()) {
                sender.sendSuccess(() -> Component.literal(message), false);
            } else {
                sender.sendFailure(Component.literal(message));
            }
        }
        return outcome.result();
    }
}

package com.mojang.brigadier;

import com.mojang.brigadier.builder.ArgumentBuilder;
import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.context.CommandContext;
import com.mojang.brigadier.exceptions.CommandSyntaxException;
import com.mojang.brigadier.tree.LiteralCommandNode;
import java.util.HashMap;
import java.util.Map;

/** Knows commands of one word, each with at most one argument, which takes the rest of the line. */
public class CommandDispatcher<S> {
    private final Map<String, LiteralArgumentBuilder<S>> commands = new HashMap<>();

    public LiteralCommandNode<S> register(LiteralArgumentBuilder<S> command) {
        commands.put(command.name, command);
        return null;
    }

    public int execute(String line, S source) throws CommandSyntaxException {
        String[] words = line.split(" ", 2);
        ArgumentBuilder<S, ?> node = commands.get(words[0]);
        if (node == null || !node.requirement.test(source)) {
            throw new CommandSyntaxException("Unknown command");
        }
        return words.length == 1
                ? node.command.run(new CommandContext<>(source, Map.of()))
                : node.child.command.run(new CommandContext<>(source, Map.of(node.child.name, words[1])));
    }
}

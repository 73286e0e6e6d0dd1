package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.core.nbt.Tag;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@code execute store result|success TARGET PATH TYPE SCALE}, which is part of the game's {@code ExecuteCommand}. */
final class ExecuteStore {
    private ExecuteStore() {}

    /** Returns what makes a source store the outcome of its command. A failed command stores 0. */
    static UnaryOperator<CommandSourceStack> parse(CommandReader reader) {
        String what = reader.next().word();
        if (!what.equals("result") && !what.equals("success")) {
            throw reader.incorrect(what);
        }
        reader.refuse("execute store ...", "score", "bossbar");
        Function<CommandSourceStack, DataAccessor> targets = DataAccessor.parse(reader);
        NbtPath path = NbtArguments.path(reader.next());
        DoubleFunction<Tag> toTag = type(reader.next());
        double scale = NumberArguments.decimal(reader.next());
        return source -> {
            DataAccessor target = targets.apply(source);
            target.read();
            return source.reportingTo(outcome -> {
                int value = what.equals("result") || outcome.isEmpty() ? outcome.orElse(0) : 1;
                store(target, path, toTag.apply(value * scale));
            });
        };
    }

    private static void store(DataAccessor target, NbtPath path, Tag value) {
        try {
            DataCommands.change(target, data -> path.update(data, value.copy(), _ -> value));
        } catch (CommandException _) {
            // The game says nothing either if the value is there already, or the target has gone.
        }
    }

    private static DoubleFunction<Tag> type(CommandReader reader) {
        String word = reader.word();
        return switch (word) {
            case "byte" -> value -> new Tag.ByteTag((byte) value);
            case "short" -> value -> new Tag.ShortTag((short) value);
            case "int" -> value -> new Tag.IntTag((int) value);
            case "long" -> value -> new Tag.LongTag((long) value);
            case "float" -> value -> new Tag.FloatTag((float) value);
            case "double" -> Tag.DoubleTag::new;
            default -> throw reader.incorrect(word);
        };
    }
}

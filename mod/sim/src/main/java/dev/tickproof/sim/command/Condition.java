package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.sim.world.Level;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * The test after {@code execute if} or {@code unless}, which is part of the game's {@code ExecuteCommand}.
 *
 * @param matches how many things pass the test; it holds if any does
 * @param counts whether that number is reported
 */
record Condition(ToIntFunction<CommandSourceStack> matches, boolean counts) {
    static Condition parse(CommandReader reader) {
        reader.refuse(
                "execute if", "biome", "blocks", "dimension", "function", "items", "predicate", "score", "stopwatch");
        String word = reader.next().word();
        return switch (word) {
            case "block" -> block(WorldCoordinates.ofCell(reader.next()), BlockArguments.test(reader.next()));
            case "loaded" -> loaded(WorldCoordinates.ofCell(reader.next()));
            case "entity" -> entity(EntityArgument.many(reader.next()));
            case "data" -> data(DataAccessor.parse(reader), NbtArguments.path(reader.next()));
            default -> throw reader.incorrect(word);
        };
    }

    private static Condition block(WorldCoordinates position, BiPredicate<Level, BlockPos> test) {
        return new Condition(source -> test.test(source.level(), position.loadedCell(source)) ? 1 : 0, false);
    }

    private static Condition loaded(WorldCoordinates position) {
        return new Condition(
                source -> source.level()
                                .isChunkTicking(position.point(source).cell().chunk())
                        ? 1
                        : 0,
                false);
    }

    private static Condition entity(EntityArgument targets) {
        return new Condition(source -> targets.find(source).size(), true);
    }

    private static Condition data(Function<CommandSourceStack, DataAccessor> target, NbtPath path) {
        return new Condition(source -> path.select(target.apply(source).read()).size(), true);
    }

    boolean holds(CommandSourceStack source) {
        return matches.applyAsInt(source) > 0;
    }

    /** The test as a command's last step, where it reports its result. */
    Action report(boolean expected) {
        return source -> {
            int found = matches.applyAsInt(source);
            String count = counts && found > 0 ? ". Count: " + found : "";
            if (found > 0 != expected) {
                throw new CommandException("Test failed" + count);
            }
            source.tell("Test passed%s", count);
            return Math.max(found, 1);
        };
    }
}

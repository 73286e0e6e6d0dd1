package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.NbtPath;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The test after {@code execute if} or {@code unless}, which is part of the game's {@code ExecuteCommand}.
 *
 * @param matches how many things pass the test, or none if it does not hold
 * @param counts whether that number is reported
 */
record Condition(Function<CommandSourceStack, OptionalInt> matches, boolean counts) {
    static Condition parse(CommandReader reader) {
        reader.refuse("execute if", "biome", "dimension", "function", "predicate", "score", "stopwatch");
        String word = reader.next().word();
        return switch (word) {
            case "block" -> block(WorldCoordinates.ofCell(reader.next()), BlockArguments.test(reader.next()));
            case "blocks" -> new Condition(CloneCommands.parseComparison(reader), true);
            case "loaded" -> loaded(WorldCoordinates.ofCell(reader.next()));
            case "entity" -> entity(EntityArgument.many(reader.next()));
            case "data" -> data(DataAccessor.parse(reader), NbtArguments.path(reader.next()));
            case "items" -> items(SlotArguments.parse(reader, true), ItemArguments.test(reader.next()));
            default -> throw reader.incorrect(word);
        };
    }

    private static Condition block(WorldCoordinates position, BiPredicate<Level, BlockPos> test) {
        return plain(source -> test.test(source.level(), position.loadedCell(source)));
    }

    private static Condition loaded(WorldCoordinates position) {
        return plain(source ->
                source.level().isChunkTicking(position.point(source).cell().chunk()));
    }

    private static Condition entity(EntityArgument targets) {
        return counted(source -> targets.find(source).size());
    }

    private static Condition data(Function<CommandSourceStack, DataAccessor> target, NbtPath path) {
        return counted(source -> path.select(target.apply(source).read()).size());
    }

    private static Condition items(SlotArguments slots, Predicate<ItemStack> test) {
        return counted(source -> slots.find(source).stream()
                .map(slot -> slot.get().get())
                .filter(test)
                .mapToInt(ItemStack::count)
                .sum());
    }

    private static Condition plain(Predicate<CommandSourceStack> test) {
        return new Condition(source -> test.test(source) ? OptionalInt.of(1) : OptionalInt.empty(), false);
    }

    private static Condition counted(ToIntFunction<CommandSourceStack> count) {
        return new Condition(
                source -> IntStream.of(count.applyAsInt(source))
                        .filter(found -> found > 0)
                        .findAny(),
                true);
    }

    boolean holds(CommandSourceStack source) {
        return matches.apply(source).isPresent();
    }

    /** The test as a command's last step, where it reports its result. */
    Action report(boolean expected) {
        return source -> {
            OptionalInt found = matches.apply(source);
            String count = counts && found.isPresent() ? ". Count: " + found.getAsInt() : "";
            if (found.isPresent() != expected) {
                throw new CommandException("Test failed" + count);
            }
            source.tell("Test passed%s", count);
            return found.orElse(1);
        };
    }
}

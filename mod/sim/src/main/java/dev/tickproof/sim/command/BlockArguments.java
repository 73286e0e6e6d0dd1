package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.world.BlockInput;
import dev.tickproof.sim.world.BlockPredicate;
import dev.tickproof.sim.world.Level;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Reads {@code id[properties]{data}}: the game's {@code BlockStateArgument} and {@code BlockPredicateArgument}. */
final class BlockArguments {
    private BlockArguments() {}

    /** A block to write. */
    static BlockInput block(CommandReader reader) {
        String state = stateText(reader);
        return BlockInput.parse(
                state, reader.peek() == '{' ? Optional.of(NbtArguments.compound(reader)) : Optional.empty());
    }

    /** A test of a cell: only the properties and data that it names must match, and {@code #tag} may replace the id. */
    static BiPredicate<Level, BlockPos> test(CommandReader reader) {
        BlockPredicate state = BlockPredicate.parse(stateText(reader));
        BiPredicate<Level, BlockPos> stateMatches = (level, pos) -> state.test(level.getBlock(pos));
        if (reader.peek() != '{') {
            return stateMatches;
        }
        Predicate<CompoundTag> data = NbtArguments.pattern(reader);
        return stateMatches.and(
                (level, pos) -> level.blockData(pos).filter(data).isPresent());
    }

    private static String stateText(CommandReader reader) {
        int start = reader.cursor();
        reader.readWhile(c -> c != ' ' && c != '[' && c != '{');
        if (reader.skip('[')) {
            reader.readWhile(c -> c != ']');
            if (!reader.skip(']')) {
                throw reader.error("Expected closing ] for block state properties");
            }
        }
        return reader.since(start);
    }
}

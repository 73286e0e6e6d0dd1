package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.world.BlockEdit;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code clone BEGIN END DESTINATION [strict] [replace|masked|filtered FILTER] [force|move|normal]}. */
record CloneCommands(Areas areas, boolean strict, BiPredicate<Level, BlockPos> filter, String mode) implements Action {
    private static final BlockState BARRIER = BlockState.parse("minecraft:barrier");
    private static final BiPredicate<Level, BlockPos> NOT_AIR =
            (level, pos) -> !level.getBlock(pos).isAir();

    /** A box, and the lowest corner of another of its size. */
    record Areas(WorldCoordinates begin, WorldCoordinates end, WorldCoordinates destination) {
        static Areas parse(CommandReader reader) {
            reader.refuse("clone", "from");
            WorldCoordinates begin = WorldCoordinates.ofCell(reader.next());
            WorldCoordinates end = WorldCoordinates.ofCell(reader.next());
            reader.refuse("clone ...", "to");
            return new Areas(begin, end, WorldCoordinates.ofCell(reader.next()));
        }

        /** Each cell of the box, in the game's order, with its counterpart. */
        Map<BlockPos, BlockPos> pairs(CommandSourceStack source) {
            Box box = FillCommand.limitedBox(source, begin, end);
            BlockPos min = box.min();
            BlockPos corner = destination.loadedCell(source);
            Map<BlockPos, BlockPos> pairs = new LinkedHashMap<>();
            for (int z = min.z(); z <= box.max().z(); z++) {
                for (int y = min.y(); y <= box.max().y(); y++) {
                    for (int x = min.x(); x <= box.max().x(); x++) {
                        pairs.put(new BlockPos(x, y, z), corner.offset(x - min.x(), y - min.y(), z - min.z()));
                    }
                }
            }
            if (!pairs.values().stream().allMatch(source.level()::isLoaded)) {
                throw new CommandException("That position is not loaded");
            }
            return pairs;
        }
    }

    private record Copy(BlockPos from, BlockPos to, BlockState state, Optional<CompoundTag> data, BlockState old) {
        /** Full blocks go first and block entities next, so that the rest find their support. */
        int turn() {
            if (data.isPresent()) {
                return 1;
            }
            return state.collision().isCube() ? 0 : 2;
        }
    }

    static Action parse(CommandReader reader) {
        Areas areas = Areas.parse(reader);
        boolean strict = reader.accept("strict");
        String which = reader.optional(CommandReader::word).orElse("replace");
        BiPredicate<Level, BlockPos> filter = switch (which) {
            case "replace" -> (_, _) -> true;
            case "masked" -> NOT_AIR;
            case "filtered" -> BlockArguments.test(reader.next());
            default -> throw reader.incorrect(which);
        };
        String mode = reader.optional(CommandReader::word).orElse("normal");
        if (!Set.of("normal", "force", "move").contains(mode)) {
            throw reader.incorrect(mode);
        }
        return new CloneCommands(areas, strict, filter, mode);
    }

    /** Reads the rest of {@code execute if blocks}. The test gives the number of cells compared, if all are equal. */
    static Function<CommandSourceStack, OptionalInt> parseComparison(CommandReader reader) {
        Areas areas = Areas.parse(reader);
        String which = reader.next().word();
        if (!which.equals("all") && !which.equals("masked")) {
            throw reader.incorrect(which);
        }
        return source -> {
            Level level = source.level();
            Map<BlockPos, BlockPos> pairs = areas.pairs(source);
            pairs.keySet().removeIf(pos -> which.equals("masked") && !NOT_AIR.test(level, pos));
            boolean equal = pairs.entrySet().stream()
                    .allMatch(pair -> level.getBlock(pair.getKey()) == level.getBlock(pair.getValue())
                            && placeless(level, pair.getKey()).equals(placeless(level, pair.getValue())));
            return equal ? OptionalInt.of(pairs.size()) : OptionalInt.empty();
        };
    }

    @Override
    public int run(CommandSourceStack source) {
        Level level = source.level();
        Map<BlockPos, BlockPos> pairs = areas.pairs(source);
        if (mode.equals("normal") && pairs.values().stream().anyMatch(pairs::containsKey)) {
            throw new CommandException("The source and destination areas cannot overlap");
        }
        List<Copy> copies = pairs.keySet().stream()
                .filter(pos -> filter.test(level, pos))
                .map(pos -> new Copy(
                        pos,
                        pairs.get(pos),
                        level.getBlock(pos),
                        placeless(level, pos),
                        level.getBlock(pairs.get(pos))))
                .toList();
        if (mode.equals("move")) {
            clear(level, copies);
        }
        int cloned = write(
                level,
                copies.stream().sorted(Comparator.comparingInt(Copy::turn)).toList());
        level.scheduledTicks().all().stream()
                .filter(tick -> pairs.containsKey(tick.pos()))
                .forEach(tick -> level.scheduledTicks()
                        .schedule(pairs.get(tick.pos()), tick.type(), tick.due() - level.gameTime(), tick.priority()));
        if (cloned == 0) {
            throw new CommandException("No blocks were cloned");
        }
        source.tell("Successfully cloned %d block(s)", cloned);
        return cloned;
    }

    /** Barriers take the blocks' places first, so that nothing drops for lack of support. */
    private void clear(Level level, List<Copy> copies) {
        List<Copy> order = Stream.concat(
                        copies.reversed().stream().filter(copy -> copy.turn() == 2),
                        copies.stream().filter(copy -> copy.turn() < 2))
                .toList();
        order.forEach(copy -> level.setBlock(copy.from(), BARRIER, UpdateFlags.SILENT));
        order.forEach(
                copy -> level.setBlock(copy.from(), Blocks.AIR, strict ? UpdateFlags.SILENT : UpdateFlags.NORMAL));
    }

    private int write(Level level, List<Copy> copies) {
        int flags = strict ? UpdateFlags.SILENT : UpdateFlags.SHAPES_ONLY;
        copies.reversed().forEach(copy -> level.setBlock(copy.to(), BARRIER, UpdateFlags.SILENT));
        int cloned = 0;
        for (Copy copy : copies) {
            cloned += level.setBlock(copy.to(), copy.state(), flags) ? 1 : 0;
        }
        for (Copy copy : copies) {
            copy.data()
                    .filter(_ -> level.getBlock(copy.to()).is(copy.state().type()))
                    .ifPresent(data -> level.blockEntities().load(copy.to(), data));
        }
        if (!strict) {
            copies.reversed().forEach(copy -> BlockEdit.updateNeighbors(level, copy.to(), copy.old()));
        }
        return cloned;
    }

    private static Optional<CompoundTag> placeless(Level level, BlockPos pos) {
        Optional<CompoundTag> data = level.blockData(pos);
        data.ifPresent(nbt -> List.of("x", "y", "z").forEach(nbt::remove));
        return data;
    }
}

package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.sim.world.BlockEdit;
import dev.tickproof.sim.world.BlockInput;
import dev.tickproof.sim.world.Level;
import java.util.Optional;
import java.util.function.BiPredicate;

/** {@code fill FROM TO BLOCK [keep | [replace [FILTER]] [destroy|hollow|outline|strict]]}. */
record FillCommand(
        WorldCoordinates from, WorldCoordinates to, BlockInput block, BiPredicate<Level, BlockPos> filter, Mode mode)
        implements Action {
    private static final BlockInput AIR = BlockInput.parse("minecraft:air", Optional.empty());

    enum Mode {
        REPLACE,
        DESTROY,
        HOLLOW,
        OUTLINE,
        STRICT
    }

    static Action parse(CommandReader reader) {
        WorldCoordinates from = WorldCoordinates.ofCell(reader.next());
        WorldCoordinates to = WorldCoordinates.ofCell(reader.next());
        BlockInput block = BlockArguments.block(reader.next());
        if (reader.accept("keep")) {
            return new FillCommand(
                    from, to, block, (level, pos) -> level.getBlock(pos).isAir(), Mode.REPLACE);
        }
        BiPredicate<Level, BlockPos> filter =
                reader.accept("replace") && reader.hasNext() ? BlockArguments.test(reader.next()) : (_, _) -> true;
        return new FillCommand(
                from, to, block, filter, reader.optional(FillCommand::parseMode).orElse(Mode.REPLACE));
    }

    private static Mode parseMode(CommandReader reader) {
        String word = reader.word();
        return switch (word) {
            case "destroy" -> Mode.DESTROY;
            case "hollow" -> Mode.HOLLOW;
            case "outline" -> Mode.OUTLINE;
            case "strict" -> Mode.STRICT;
            default -> throw reader.incorrect(word);
        };
    }

    @Override
    public int run(CommandSourceStack source) {
        Box box = limitedBox(source, from, to);
        int filled = fill(source.level(), box);
        if (filled == 0) {
            throw new CommandException("No blocks were filled");
        }
        source.tell("Successfully filled %d block(s)", filled);
        return filled;
    }

    /** The box between two corners. Fails if it has more cells than one command may change. */
    static Box limitedBox(CommandSourceStack source, WorldCoordinates from, WorldCoordinates to) {
        Box box = Box.between(from.loadedCell(source), to.loadedCell(source));
        int limit = source.level().gameRules().number("max_block_modifications");
        if (box.volume() > limit) {
            throw new CommandException("Too many blocks in the specified area (maximum " + limit + ", but specified "
                    + box.volume() + ")");
        }
        return box;
    }

    /** The game's order, which decides the order of updates: x fastest, then y, then z. */
    private int fill(Level level, Box box) {
        BlockEdit edit = new BlockEdit(level, mode == Mode.STRICT);
        int filled = 0;
        for (int z = box.min().z(); z <= box.max().z(); z++) {
            for (int y = box.min().y(); y <= box.max().y(); y++) {
                for (int x = box.min().x(); x <= box.max().x(); x++) {
                    BlockPos pos = new BlockPos(x, y, z);
                    filled += filter.test(level, pos) && fillCell(level, edit, pos, isInside(box, pos)) ? 1 : 0;
                }
            }
        }
        edit.finish();
        return filled;
    }

    private boolean fillCell(Level level, BlockEdit edit, BlockPos pos, boolean inside) {
        return switch (mode) {
            case REPLACE, STRICT -> edit.set(pos, block);
            case HOLLOW -> edit.set(pos, inside ? AIR : block);
            case OUTLINE -> !inside && edit.set(pos, block);
            case DESTROY -> {
                boolean destroyed = level.destroyBlock(pos, true);
                yield edit.set(pos, block) || destroyed;
            }
        };
    }

    private static boolean isInside(Box box, BlockPos pos) {
        return box.contains(pos.offset(-1, -1, -1)) && box.contains(pos.offset(1, 1, 1));
    }
}

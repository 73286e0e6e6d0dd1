package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.sim.world.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code forceload add|remove|query}. Its arguments are block coordinates, and its replies name chunks. */
final class ForceLoadCommand {
    private static final int MAX_CHUNKS = 256;

    private ForceLoadCommand() {}

    static Action parse(CommandReader reader) {
        String word = reader.next().word();
        return switch (word) {
            case "add" -> change(reader, true);
            case "remove" -> reader.accept("all") ? ForceLoadCommand::removeAll : change(reader, false);
            case "query" ->
                reader.optional(WorldCoordinates::ofColumn)
                        .map(ForceLoadCommand::query)
                        .orElse(ForceLoadCommand::list);
            default -> throw reader.incorrect(word);
        };
    }

    private static Action change(CommandReader reader, boolean forced) {
        WorldCoordinates from = WorldCoordinates.ofColumn(reader.next());
        WorldCoordinates to = reader.optional(WorldCoordinates::ofColumn).orElse(from);
        return source -> change(source, Box.between(cell(source, from), cell(source, to)), forced);
    }

    private static int change(CommandSourceStack source, Box box, boolean forced) {
        if (box.chunkCount() > MAX_CHUNKS) {
            throw new CommandException("Too many chunks in the specified area (maximum " + MAX_CHUNKS
                    + ", but specified " + box.chunkCount() + ")");
        }
        Level level = source.level();
        Set<ChunkPos> before = Set.copyOf(level.forcedChunks());
        List<ChunkPos> changed = box.chunks().stream()
                .filter(chunk -> before.contains(chunk) != forced)
                .toList();
        if (changed.isEmpty()) {
            throw new CommandException(
                    forced ? "No chunks were marked for force loading" : "No chunks were removed from force loading");
        }
        changed.forEach(chunk -> level.setChunkForced(chunk, forced));
        source.tell(
                forced ? "Marked %s to be force loaded" : "Unmarked %s for force loading",
                describe(level, box, changed));
        return changed.size();
    }

    private static int removeAll(CommandSourceStack source) {
        Level level = source.level();
        List.copyOf(level.forcedChunks()).forEach(chunk -> level.setChunkForced(chunk, false));
        source.tell("Unmarked all force loaded chunks in %s", level.dimension());
        return 0;
    }

    private static Action query(WorldCoordinates position) {
        return source -> {
            ChunkPos chunk = cell(source, position).chunk();
            String subject =
                    "Chunk at " + describe(chunk) + " in " + source.level().dimension();
            if (!source.level().forcedChunks().contains(chunk)) {
                throw new CommandException(subject + " is not marked for force loading");
            }
            source.tell("%s is marked for force loading", subject);
            return 1;
        };
    }

    private static int list(CommandSourceStack source) {
        List<ChunkPos> chunks = source.level().forcedChunks();
        String dimension = source.level().dimension();
        String places = chunks.stream().map(ForceLoadCommand::describe).collect(Collectors.joining(", "));
        switch (chunks.size()) {
            case 0 -> source.tell("No force loaded chunks were found in %s", dimension);
            case 1 -> source.tell("A force loaded chunk was found in %s at: %s", dimension, places);
            default -> source.tell("%d force loaded chunks were found in %s at: %s", chunks.size(), dimension, places);
        }
        return chunks.size();
    }

    private static BlockPos cell(CommandSourceStack source, WorldCoordinates position) {
        return position.pointInBounds(source, WorldCoordinates.OUT_OF_WORLD).cell();
    }

    private static String describe(Level level, Box box, List<ChunkPos> changed) {
        if (changed.size() == 1) {
            return "chunk " + describe(changed.getFirst()) + " in " + level.dimension();
        }
        return changed.size() + " chunks in " + level.dimension() + " from "
                + describe(box.min().chunk()) + " to " + describe(box.max().chunk());
    }

    private static String describe(ChunkPos chunk) {
        return "[" + chunk.x() + ", " + chunk.z() + "]";
    }
}

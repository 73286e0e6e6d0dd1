package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Blocks, and entities in tick order, each with its line of the file. */
record Contents(
        List<PlacedBlock> blocks, List<byte[]> blockLines, List<SavedEntity> entities, List<byte[]> entityLines) {
    static Contents read(World world, Scope scope) {
        List<PlacedBlock> blocks = Blocks.read(world, scope);
        List<SavedEntity> entities = entitiesOf(world, scope);
        return new Contents(
                blocks,
                blocks.stream().map(Blocks::line).toList(),
                entities,
                entities.stream().map(SavedEntity::line).toList());
    }

    List<UUID> order() {
        return entities.stream().map(SavedEntity::uuid).toList();
    }

    /**
     * Whether {@link #read} would give exactly these lines. To save memory, each is compared as soon as it is printed.
     */
    boolean matchesWorld(World world, Scope scope) {
        return printToSameLines(Blocks.read(world, scope), Blocks::line, blockLines)
                && printToSameLines(entitiesOf(world, scope), SavedEntity::line, entityLines);
    }

    /**
     * Hashes a whole state: the file's header, operator and pending lines, then the hashes of its blocks and entities.
     */
    static String stateHash(List<byte[]> leadingLines, JsonObject summary) {
        Stream<byte[]> hashes = Stream.of("blocks_sha256", "entities_sha256")
                .map(key -> Lines.of(summary.get(key).getAsString()));
        return Lines.sha256(Stream.concat(leadingLines.stream(), hashes).toList());
    }

    /** The counts and hashes. */
    JsonObject summary() {
        return Json.object(
                "blocks", blocks.size(),
                "entities", entities.size(),
                "order_hash", Views.orderHash(order()),
                "blocks_sha256", Lines.sha256(blockLines),
                "entities_sha256", Lines.sha256(entityLines));
    }

    private static List<SavedEntity> entitiesOf(World world, Scope scope) {
        return world.entities().stream()
                .filter(scope::holds)
                .map(SavedEntity::of)
                .toList();
    }

    private static <T> boolean printToSameLines(List<T> found, Function<T, byte[]> printer, List<byte[]> lines) {
        return found.size() == lines.size()
                && IntStream.range(0, found.size())
                        .allMatch(i -> Arrays.equals(printer.apply(found.get(i)), lines.get(i)));
    }
}

package dev.tickproof.core.snapshot;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.view.Views;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Blocks, and entities in tick order, each with its line of the file. */
record Contents(
        List<PlacedBlock> blocks, List<byte[]> blockLines, List<SavedEntity> entities, List<byte[]> entityLines) {
    static Contents read(World world, Scope scope) {
        List<PlacedBlock> blocks = Blocks.read(world, scope);
        List<SavedEntity> entities = world.entities().stream()
                .filter(scope::holds)
                .map(SavedEntity::of)
                .toList();
        // Printing is most of the work, and the game waits for it.
        return new Contents(
                blocks,
                blocks.parallelStream().map(Blocks::line).toList(),
                entities,
                entities.parallelStream().map(SavedEntity::line).toList());
    }

    List<UUID> order() {
        return entities.stream().map(SavedEntity::uuid).toList();
    }

    /** Whether the two would be the same bytes in a file. */
    boolean printsAs(Contents other) {
        return Arrays.deepEquals(blockLines.toArray(), other.blockLines.toArray())
                && Arrays.deepEquals(entityLines.toArray(), other.entityLines.toArray());
    }

    /** The hash of a whole state: the file's opening lines, then the hashes in the summary of its contents. */
    static String stateHash(List<byte[]> opening, JsonObject summary) {
        Stream<byte[]> hashes = Stream.of("blocks_sha256", "entities_sha256")
                .map(key -> Lines.of(summary.get(key).getAsString()));
        return Lines.sha256(Stream.concat(opening.stream(), hashes).toList());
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
}

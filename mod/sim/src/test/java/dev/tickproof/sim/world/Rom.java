package dev.tickproof.sim.world;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.entity.Entity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Minecart ROM as the guajun/mc-agent project recorded it on a real 26.2 server, at rest with its carts. */
public final class Rom {
    public static final BlockPos NOTE = new BlockPos(11, -54, -23);

    public final TestLevel bench =
            new TestLevel(new Level(1)).force(new Box(new BlockPos(0, 0, -48), new BlockPos(32, 0, -16)));
    public final List<Entity> carts = new ArrayList<>();

    public Rom(int cartCount) {
        Map<BlockPos, PlacedBlock> blocks = new HashMap<>();
        for (JsonObject block : objects(recording("machine"), "blocks")) {
            BlockPos pos = vector(block.get("pos")).cell();
            blocks.put(pos, new PlacedBlock(pos, block.get("is").getAsString(), Optional.empty()));
        }
        BlockPos cover = NOTE.offset(0, 1, 0);
        blocks.put(cover, new PlacedBlock(cover, "oak_leaves[persistent=true]", Optional.empty()));
        bench.level.place(List.copyOf(blocks.values()), Placement.SILENT);
        for (int i = 0; i < cartCount; i++) {
            carts.add(bench.summon("chest_minecart", 14.5, -52, -21.5, "{}"));
        }
        bench.step(2);
    }

    public TestLevel press() {
        return bench.use(NOTE.x(), NOTE.y(), NOTE.z());
    }

    public static JsonObject recording(String name) {
        try {
            return JsonParser.parseString(Files.readString(Path.of(System.getProperty("recordings"), name + ".json")))
                    .getAsJsonObject();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static List<JsonObject> objects(JsonObject parent, String key) {
        return parent.has(key)
                ? parent.getAsJsonArray(key).asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .toList()
                : List.of();
    }

    /** Reads three numbers. Adding zero turns -0.0 into 0.0, which recordings do not tell apart. */
    static Vec3 vector(JsonElement numbers) {
        JsonArray array = numbers.getAsJsonArray();
        return Vec3.ZERO.add(
                array.get(0).getAsDouble(),
                array.get(1).getAsDouble(),
                array.get(2).getAsDouble());
    }
}

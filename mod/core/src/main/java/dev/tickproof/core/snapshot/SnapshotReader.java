package dev.tickproof.core.snapshot;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Operation;
import dev.tickproof.core.schema.Param;
import dev.tickproof.core.schema.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and checks a snapshot's lines. It never touches the game, and so can run on any thread. */
final class SnapshotReader {
    private static final double TOLERANCE = 0.01;

    /** A line between the first and the last, and what it holds. */
    private record Entry(byte[] line, Object value) {}

    private final List<byte[]> lines;
    private final Operation spawnOperator;

    SnapshotReader(List<byte[]> lines, Operation spawnOperator) {
        this.lines = lines;
        this.spawnOperator = spawnOperator;
    }

    Snapshot read() {
        if (lines.size() < 2) {
            throw new Failure(Fault.CORRUPT_METADATA, "The snapshot is cut short.");
        }
        Scope scope = parse(0, SnapshotReader::scope);
        List<Entry> entries = IntStream.range(1, lines.size() - 1)
                .mapToObj(index -> entry(index, scope))
                .toList();
        values(entries, Failure.class).stream().findFirst().ifPresent(failure -> {
            throw failure;
        });
        Contents contents = new Contents(
                values(entries, PlacedBlock.class),
                linesOf(entries, PlacedBlock.class),
                values(entries, SavedEntity.class),
                linesOf(entries, SavedEntity.class));
        if (Set.copyOf(contents.order()).size() < contents.entities().size()) {
            throw new Failure(Fault.CORRUPT_METADATA, "The snapshot lists a UUID twice.");
        }
        JsonObject summary = contents.summary();
        List<byte[]> leadingLines = Stream.of(
                        lines.subList(0, 1), linesOf(entries, Args.class), linesOf(entries, BlockPos.class))
                .flatMap(List::stream)
                .toList();
        checkMeta(Json.extend(summary.deepCopy(), "state_sha256", Contents.stateHash(leadingLines, summary)));
        return new Snapshot(
                scope,
                values(entries, Args.class),
                values(entries, BlockPos.class).size(),
                contents,
                summary);
    }

    private void checkMeta(JsonObject recomputed) {
        JsonObject meta =
                parse(lines.size() - 1, fields -> requireKind(fields, "meta").values());
        recomputed.asMap().forEach((key, value) -> {
            if (!value.equals(meta.get(key))) {
                throw new Failure(
                        Fault.CORRUPT_METADATA,
                        "The snapshot's lines give " + key + " " + value + ", but its metadata says "
                                + Param.quote(Json.of(meta.get(key))) + ".");
            }
        });
    }

    /**
     * Parses a line. A failure is returned, not thrown, so that the earliest bad line is reported despite the threads.
     */
    private Entry entry(int index, Scope scope) {
        try {
            return new Entry(lines.get(index), parse(index, fields -> value(fields, scope)));
        } catch (Failure failure) {
            return new Entry(lines.get(index), failure);
        }
    }

    private <T> T parse(int index, Function<Args, T> parser) {
        try {
            String line = new String(lines.get(index), StandardCharsets.UTF_8);
            return parser.apply(new Args(Json.parse(line).getAsJsonObject()));
        } catch (RuntimeException e) {
            String cause = e instanceof Refusal ? e.getMessage() : "It is not JSON, or a field is missing or mistyped.";
            throw new Failure(Fault.CORRUPT_METADATA, "Line " + (index + 1) + " of the snapshot: " + cause);
        }
    }

    private static Scope scope(Args header) {
        require(
                SnapshotWriter.FORMAT.equals(requireKind(header, "header").string("format")),
                "It names another format.");
        require(
                header.number("version") == SnapshotWriter.VERSION,
                "It has version " + Param.quote(header.json("version")) + ", and only " + SnapshotWriter.VERSION
                        + " is known.");
        if (header.json("box") instanceof JsonArray box) {
            Args corners = new Args(Json.object("corner", box.get(0), "opposite", box.get(1)));
            return Scope.ofBox(header.id("dimension"), corners.box().orElseThrow());
        }
        Stream<ChunkPos> chunks = header.json("chunks").getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonArray)
                .map(pair -> new ChunkPos(pair.get(0).getAsInt(), pair.get(1).getAsInt()));
        return Scope.ofChunks(header.id("dimension"), chunks);
    }

    private Object value(Args fields, Scope scope) {
        return switch (fields.values().remove("kind").getAsString()) {
            case "entity" -> entity(fields);
            case "block" -> block(fields, scope);
            case "operator" -> spawnOperator.check(fields.values());
            case "pending" -> fields.pos("pos");
            default -> throw Refusal.badArgument("No line of that kind belongs there.", "");
        };
    }

    private static PlacedBlock block(Args fields, Scope scope) {
        require(scope.holds(fields.pos("pos")), "The block lies outside the snapshot's area.");
        Optional<byte[]> nbt = nullableText(fields, "nbt").map(snbt -> Args.nbt(snbt, "nbt"));
        return new PlacedBlock(fields.pos("pos"), fields.string("state"), nbt);
    }

    private static SavedEntity entity(Args fields) {
        CompoundTag data = Args.compound(fields.string("nbt"), "nbt");
        Vec3 position = SavedEntity.vector(data, "Pos");
        require(fields.uuid("uuid").equals(data.getUuid("UUID")), "uuid is not the one in the NBT.");
        require(
                agree(fields.point("pos"), position) && agree(fields.point("vel"), SavedEntity.vector(data, "Motion")),
                "pos or vel is not the one in the NBT.");
        return new SavedEntity(
                fields.uuid("uuid"),
                fields.id("type"),
                nullableText(fields, "vehicle").map(UUID::fromString),
                position,
                Nbt.write(data.putString("id", fields.id("type"))));
    }

    private static Optional<String> nullableText(Args fields, String name) {
        return fields.optional(name, Args::json)
                .filter(value -> !value.isJsonNull())
                .map(JsonElement::getAsString);
    }

    /** Whether two vectors match within the tolerance. The {@code equals} test lets NaN match NaN. */
    private static boolean agree(Vec3 a, Vec3 b) {
        return a.equals(b) || a.subtract(b).length() <= TOLERANCE;
    }

    private static Args requireKind(Args fields, String kind) {
        require(kind.equals(fields.string("kind")), "It is not the " + kind + " line.");
        return fields;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw Refusal.badArgument(problem, "");
        }
    }

    private static <T> List<T> values(List<Entry> entries, Class<T> kind) {
        return entries.stream()
                .map(Entry::value)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static List<byte[]> linesOf(List<Entry> entries, Class<?> kind) {
        return entries.stream()
                .filter(entry -> kind.isInstance(entry.value()))
                .map(Entry::line)
                .toList();
    }
}

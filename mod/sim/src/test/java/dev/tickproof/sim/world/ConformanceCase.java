package dev.tickproof.sim.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** One case of the conformance corpus, replayed through {@link World} alone and recorded as its README says. */
final class ConformanceCase {
    private static final int MARGIN = 4;
    private static final Map<String, Placement> PLACEMENTS =
            Map.of("quiet", Placement.QUIET, "paste", Placement.PASTE, "in-world", Placement.SILENT);

    private final Path folder;
    private final JsonObject manifest;
    private final BlockPos origin;
    private final Level level = new Level(1);
    private final Set<BlockPos> written = new HashSet<>();
    private final Map<BlockPos, BlockState> blocks = new HashMap<>();
    private final Map<String, String> slots = new HashMap<>();
    private Map<Integer, Vec3> positions = new HashMap<>();
    private Box window;

    ConformanceCase(Path folder, JsonObject manifest) {
        this.folder = folder;
        this.manifest = manifest;
        origin = Rom.vector(manifest.get("origin")).cell();
    }

    void replay() throws IOException {
        Map<Integer, List<JsonObject>> trace = readTrace();
        level.setHooks(new Hooks() {
            @Override
            public void blockChanged(World world, BlockPos pos, String from, String to) {
                written.add(pos);
            }
        });
        build(Snbt.parseCompound(
                Files.readString(folder.resolve(manifest.get("structure").getAsString()))));
        new TestLevel(level)
                .step(manifest.has("warmup") ? manifest.get("warmup").getAsInt() : 0);
        changes();
        for (int tick = 0; tick < manifest.get("ticks").getAsInt(); tick++) {
            act(tick);
            level.tick();
            List<JsonObject> expected = trace.getOrDefault(tick, List.of());
            Set<String> actual = changes();
            Set<String> wanted =
                    expected.stream().map(ConformanceCase::describe).collect(Collectors.toSet());
            assertThat(actual).as("events of tick %d", tick).containsExactlyInAnyOrderElementsOf(wanted);
            for (JsonObject event : expected) {
                if (event.has("velocity")) {
                    compareMotion(tick, event);
                }
            }
        }
    }

    private Map<Integer, List<JsonObject>> readTrace() throws IOException {
        Path file = folder.resolve(manifest.get("trace").getAsString());
        try (Reader reader =
                new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), StandardCharsets.UTF_8)) {
            Map<Integer, List<JsonObject>> trace = new HashMap<>();
            for (JsonObject tick : Rom.objects(JsonParser.parseReader(reader).getAsJsonObject(), "ticks")) {
                List<JsonObject> events = Rom.objects(tick, "events").stream()
                        .filter(event -> comparesEntities() || !event.has("id"))
                        .toList();
                trace.put(tick.get("tick").getAsInt(), events);
            }
            return trace;
        }
    }

    private void build(CompoundTag structure) {
        window = new Box(
                origin.offset(-MARGIN, -MARGIN, -MARGIN),
                point(structure, "size").cell().offset(MARGIN, MARGIN, MARGIN));
        new TestLevel(level).force(window);
        List<CompoundTag> palette = structure.getList("palette").compounds();
        List<PlacedBlock> placed = new ArrayList<>();
        for (CompoundTag block : structure.getList("blocks").compounds()) {
            String state =
                    BlockState.fromNbt(palette.get(block.getInt("state", 0))).toString();
            Optional<byte[]> nbt =
                    Optional.ofNullable((CompoundTag) block.get("nbt")).map(Nbt::write);
            placed.add(new PlacedBlock(point(block, "pos").cell(), state, nbt));
        }
        level.place(placed, PLACEMENTS.get(manifest.get("placement").getAsString()));
        int id = 1;
        for (CompoundTag entity : structure.getList("entities").compounds()) {
            Vec3 pos = point(entity, "pos");
            level.chooseNextEntityId(id++);
            level.build(Nbt.write(entity.getCompound("nbt").putDoubles("Pos", pos.x(), pos.y(), pos.z())))
                    .forEach(level::add);
        }
    }

    private void act(int tick) {
        for (JsonObject action : Rom.objects(manifest, "actions")) {
            if (action.get("tick").getAsInt() == tick && action.has("use")) {
                level.use(
                        TestLevel.OPERATOR,
                        absolute(Rom.vector(action.get("use"))).cell(),
                        Face.UP);
            } else if (action.get("tick").getAsInt() == tick) {
                level.setBlock(
                        absolute(Rom.vector(action.get("set"))).cell(),
                        BlockState.parse(action.get("state").getAsString()),
                        UpdateFlags.NORMAL);
            }
        }
    }

    /** What is different since the last call. */
    private Set<String> changes() {
        Set<String> events = new TreeSet<>();
        for (BlockPos pos : written) {
            BlockState state = level.getBlock(pos);
            if (Objects.requireNonNullElse(blocks.put(pos, state), Blocks.AIR) != state && window.contains(pos)) {
                events.add(relative(pos) + " becomes " + state);
            }
        }
        written.clear();
        for (BlockEntity entity : level.blockEntities().all()) {
            if (entity instanceof Container container) {
                addSlotChanges(entity.pos(), container, events);
            }
        }
        if (comparesEntities()) {
            addEntityChanges(events);
        }
        return events;
    }

    private void addSlotChanges(BlockPos pos, Container container, Set<String> events) {
        for (int slot = 0; slot < container.size(); slot++) {
            ItemStack stack = container.get(slot);
            String place = relative(pos) + " slot " + slot;
            String held =
                    stack.isEmpty() ? "" : stack.count() + "x " + stack.item().id();
            if (!Objects.requireNonNullElse(slots.put(place, held), "").equals(held)) {
                events.add(place + " becomes " + held);
            }
        }
    }

    private void addEntityChanges(Set<String> events) {
        Map<Integer, Vec3> before = positions;
        positions = new HashMap<>();
        for (Entity entity :
                level.entityManager().within(Aabb.UNIT.at(window.min()).union(Aabb.UNIT.at(window.max())))) {
            positions.put(entity.id(), entity.position());
            Vec3 old = before.remove(entity.id());
            if (old == null || largestDifference(old, entity.position()) > 1e-9) {
                events.add("entity_moved " + entity.id());
            }
        }
        before.keySet().forEach(id -> events.add("entity_removed " + id));
    }

    private void compareMotion(int tick, JsonObject event) {
        GameEntity entity = level.entities().stream()
                .filter(candidate -> candidate.id() == event.get("id").getAsInt())
                .findFirst()
                .orElseThrow();
        double error = Math.max(
                largestDifference(entity.position(), absolute(Rom.vector(event.get("pos")))),
                largestDifference(entity.velocity(), Rom.vector(event.get("velocity"))));
        assertThat(error)
                .as("tick %d: %s, %s against %s", tick, entity.position(), entity.velocity(), event)
                .isLessThanOrEqualTo(manifest.get("tolerance").getAsDouble());
    }

    private static String describe(JsonObject event) {
        if (event.has("id")) {
            return event.get("kind").getAsString() + " " + event.get("id");
        }
        String slot = event.has("slot") ? " slot " + event.get("slot") : "";
        return Rom.vector(event.get("pos")).cell() + slot + " becomes "
                + event.get("to").getAsString();
    }

    private static double largestDifference(Vec3 first, Vec3 second) {
        Vec3 gap = first.subtract(second);
        return Math.max(Math.abs(gap.x()), Math.max(Math.abs(gap.y()), Math.abs(gap.z())));
    }

    private boolean comparesEntities() {
        return manifest.get("entities").getAsBoolean();
    }

    private Vec3 point(CompoundTag nbt, String key) {
        double[] numbers = nbt.getList(key).doubles();
        return absolute(new Vec3(numbers[0], numbers[1], numbers[2]));
    }

    private Vec3 absolute(Vec3 relative) {
        return relative.add(origin.x(), origin.y(), origin.z());
    }

    private BlockPos relative(BlockPos pos) {
        return pos.offset(-origin.x(), -origin.y(), -origin.z());
    }
}

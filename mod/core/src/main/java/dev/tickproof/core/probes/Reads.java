package dev.tickproof.core.probes;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.watch.Watch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Which watched blocks and entities one probe has read.
 *
 * <p>Only its first read of a thing after each event about that thing is logged. That tells which states the probe has
 * seen, and a probe that scans a quiet world on every tick adds nothing to the log.
 */
final class Reads {
    /** How much of a block or an entity was read: its state or motion, or its items or NBT. */
    enum Part {
        STATE,
        CONTENTS
    }

    /** {@code target} is a {@link BlockPos} or a {@link UUID}. */
    private record Read(Object target, Part part) {}

    private final Supplier<Optional<Watch>> watch;
    private final Set<Read> seen = new HashSet<>();
    private final List<Read> unlogged = new ArrayList<>();

    Reads(World world, Supplier<Optional<Watch>> watch) {
        this.watch = () -> watch.get().filter(it -> it.dimension().equals(world.dimension()));
    }

    void block(BlockPos pos, Part part) {
        if (watch.get().filter(it -> it.logsBlock(pos)).isPresent()) {
            add(new Read(pos, part));
        }
    }

    void entity(GameEntity entity, Part part) {
        if (watch.get().filter(it -> it.entityTypes().contains(entity.type())).isPresent()) {
            add(new Read(entity.uuid(), part));
        }
    }

    /** Makes the next read of whatever an event is about count as a new one. */
    void onEvent(Event event) {
        JsonObject data = event.data();
        if (seen.isEmpty() || event.type() == EventType.ENTITY_SAMPLE) {
            return;
        }
        if (event.type() == EventType.PHASE) {
            seen.clear();
        } else if (Json.isString(data.get("uuid"))) {
            forget(UUID.fromString(data.get("uuid").getAsString()));
        } else if (data.get("pos") instanceof JsonArray pos) {
            forget(new BlockPos(
                    pos.get(0).getAsInt(), pos.get(1).getAsInt(), pos.get(2).getAsInt()));
        }
    }

    void forget(Object target) {
        for (Part part : Part.values()) {
            seen.remove(new Read(target, part));
        }
    }

    /** Returns the data of a {@code probe_scan} event for the new reads, if there are any. */
    Optional<JsonObject> take(String probe) {
        if (unlogged.isEmpty()) {
            return Optional.empty();
        }
        JsonObject scan = Json.object("probe", probe, "state", targets(Part.STATE), "contents", targets(Part.CONTENTS));
        unlogged.clear();
        return Optional.of(scan);
    }

    private void add(Read read) {
        if (seen.add(read)) {
            unlogged.add(read);
        }
    }

    private List<Object> targets(Part part) {
        return unlogged.stream()
                .filter(read -> read.part() == part)
                .map(Read::target)
                .toList();
    }
}

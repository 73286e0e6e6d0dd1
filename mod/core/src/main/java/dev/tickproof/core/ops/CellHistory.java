package dev.tickproof.core.ops;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Event;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The states of a timeline's named cells: each at the start, and again whenever it is found changed. */
final class CellHistory {
    private static final int MAX_ENTRIES = 200_000;

    private record Cell(String name, BlockPos pos) {}

    private final World world;
    private final List<Cell> cells;
    private final String[] states;
    private final JsonArray entries = new JsonArray();

    /** By position, the {@code seq} of the latest logged change since the cells were last read. */
    private final Map<JsonElement, Long> logged = new HashMap<>();

    CellHistory(World world, List<Args> named) {
        this.world = world;
        cells = named.stream()
                .map(cell -> new Cell(cell.string("name"), cell.pos("pos")))
                .toList();
        states = new String[cells.size()];
        Set<String> names = new HashSet<>();
        for (Cell cell : cells) {
            Places.requireLoaded(world, cell.pos().chunk());
            if (!names.add(cell.name())) {
                throw Refusal.badArgument("Two cells are named " + cell.name() + ".", "Give each a name of its own.");
            }
        }
    }

    void onEvent(Event event) {
        if (event.type() == EventType.BLOCK_CHANGE && !cells.isEmpty()) {
            logged.put(event.data().get("pos"), event.seq());
        }
    }

    /** {@code step} is the index of the action that has just run, or null after a tick. */
    void read(int tick, Integer step) {
        for (int i = 0; i < states.length; i++) {
            String state = world.blockState(cells.get(i).pos());
            if (!state.equals(states[i])) {
                states[i] = state;
                entries.add(Json.extend(entry(tick, cells.get(i), state), "step", step));
            }
        }
        logged.clear();
        if (entries.size() > MAX_ENTRIES) {
            throw new Refusal(
                    Refusal.Code.TIMEOUT,
                    "The timeline ends at tick " + tick + ": its cells have changed over " + MAX_ENTRIES + " times.",
                    "Name fewer cells, or split the timeline.");
        }
    }

    JsonArray toJson() {
        return entries;
    }

    private JsonObject entry(int tick, Cell cell, String state) {
        return Json.object("tick", tick, "cell", cell.name(), "state", state, "seq", logged.get(Json.of(cell.pos())));
    }
}

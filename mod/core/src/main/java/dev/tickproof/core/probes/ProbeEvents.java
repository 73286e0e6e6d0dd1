package dev.tickproof.core.probes;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import java.util.ArrayList;
import java.util.List;

/**
 * The reads and observations of one call of a probe, in order. They are logged once it has returned, since a probe
 * that overflowed the stack in the middle of a line would break the log's chain.
 */
final class ProbeEvents {
    private static final int MAX_EVENTS = 100_000;

    private record Unlogged(EventType type, JsonObject data) {}

    private final LoadedProbe loaded;
    private final Observations observations;
    private final List<Unlogged> events = new ArrayList<>();

    ProbeEvents(LoadedProbe loaded, Observations observations) {
        this.loaded = loaded;
        this.observations = observations;
    }

    void observe(JsonObject observation) {
        if (events.size() >= MAX_EVENTS) {
            throw new IllegalStateException("One call may record at most " + MAX_EVENTS + " observations");
        }
        addReads();
        events.add(new Unlogged(EventType.PROBE_WRITE, observations.add(loaded.name, observation)));
        loaded.written++;
    }

    void log(Causes causes) {
        addReads();
        events.forEach(event -> causes.note(event.type(), loaded.load, event.data()));
    }

    private void addReads() {
        loaded.reads.take(loaded.name).ifPresent(scan -> events.add(new Unlogged(EventType.PROBE_SCAN, scan)));
    }
}

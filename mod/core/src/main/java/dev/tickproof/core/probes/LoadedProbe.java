package dev.tickproof.core.probes;

import com.google.gson.JsonObject;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.probe.Probe;

/** A probe that was loaded in this session, running or not. */
final class LoadedProbe {
    final String name;
    final World world;
    /** Its {@code probe_load} event, the cause of all that it writes. */
    final Link load;

    final Reads reads;

    private final String sha256;
    /** Null once it is unloaded, so that its classes can be garbage-collected. */
    Probe probe;

    String error;
    long written;

    LoadedProbe(String name, String sha256, World world, Probe probe, Link load, Reads reads) {
        this.name = name;
        this.sha256 = sha256;
        this.world = world;
        this.probe = probe;
        this.load = load;
        this.reads = reads;
    }

    JsonObject toJson() {
        String status = probe != null ? "running" : error != null ? "failed" : "unloaded";
        return Json.object("name", name, "sha256", sha256, "status", status, "error", error, "observations", written);
    }
}

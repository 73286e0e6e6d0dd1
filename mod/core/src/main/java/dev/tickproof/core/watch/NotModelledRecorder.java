package dev.tickproof.core.watch;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Logs where the engine lacks a rule, and keeps a list for {@code step}. The engine may repeat itself; this does not. */
final class NotModelledRecorder {
    private static final int MOST_LISTED = 20;
    private static final int MOST_LOGGED = 100;

    private final AuditLog log;
    private final Causes causes;
    private final Map<Gap, JsonObject> listed = new LinkedHashMap<>();

    // Each has its own limit, so that distant places cannot crowd out one that blocks a verdict.
    private final Set<Gap> loggedWatched = new HashSet<>();
    private final Set<Gap> loggedElsewhere = new HashSet<>();
    private long phases;

    private record Gap(String dimension, BlockPos pos, String what) {}

    NotModelledRecorder(AuditLog log, Causes causes) {
        this.log = log;
        this.causes = causes;
    }

    /** {@code watched} is null if nothing in this world is. */
    void reached(World world, BlockPos pos, String what, WatchedWorld watched) {
        Gap gap = new Gap(world.dimension(), pos, what);
        if (listed.size() < MOST_LISTED) {
            listed.computeIfAbsent(gap, _ -> describe(world, gap));
        }
        if (log.status() != AuditLog.Status.ON) {
            return;
        }
        forgetEarlierPhases();
        boolean near = watched != null && watched.watch.isInOrBeside(pos);
        Set<Gap> logged = near ? loggedWatched : loggedElsewhere;
        if (logged.size() < MOST_LOGGED && logged.add(gap)) {
            Link cause = watched == null ? causes.current() : watched.causeAt(pos);
            causes.note(EventType.NOT_MODELLED, cause, Json.extend(describe(world, gap), "watched", near));
        }
    }

    List<JsonObject> take() {
        List<JsonObject> taken = List.copyOf(listed.values());
        listed.clear();
        return taken;
    }

    /** A run begins with a phase, and must hold its own events. */
    private void forgetEarlierPhases() {
        long now = log.counts().getOrDefault(EventType.PHASE, 0L);
        if (now != phases) {
            phases = now;
            loggedWatched.clear();
            loggedElsewhere.clear();
        }
    }

    private static JsonObject describe(World world, Gap gap) {
        return Json.object("pos", gap.pos(), "block", world.blockState(gap.pos()), "what", gap.what());
    }
}

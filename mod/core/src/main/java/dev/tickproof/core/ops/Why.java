package dev.tickproof.core.ops;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.LogFolder;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The {@code why} operation. It follows a chain of causes to its root however long it is, and lists its start. */
final class Why {
    private static final int MAX_LISTED = 4096;
    /** A cause is mostly logged shortly before its effect, so the log is read backwards in runs of this many lines. */
    private static final int RUN_LINES = 256;
    /** The game waits meanwhile, and its watchdog takes 60 s for a hang. */
    private static final Duration MAX_TIME = Duration.ofSeconds(30);

    private static final String CAUSE_KEY = ",\"cause\":";

    private final BiConsumer<Long, LogFolder.Visitor> log;
    private final String[] run = new String[RUN_LINES];
    private long runStart = Long.MAX_VALUE;

    /** {@code log} visits the lines after a {@code seq}. */
    Why(BiConsumer<Long, LogFolder.Visitor> log) {
        this.log = log;
    }

    /** Empty if the log lacks the event. */
    Optional<JsonObject> explain(long seq) {
        String line = line(seq);
        if (line == null) {
            return Optional.empty();
        }
        long deadline = System.nanoTime() + MAX_TIME.toNanos();
        List<JsonObject> chain = new ArrayList<>();
        String last = line;
        for (; line != null; line = line(causeOf(line))) {
            if (System.nanoTime() - deadline > 0) {
                throw new Refusal(
                        Refusal.Code.TIMEOUT,
                        "The causes of event " + seq + " could not be followed within " + MAX_TIME.toSeconds() + " s.",
                        "Close the run and use `run why`, or go on from event "
                                + parse(line).get("seq") + ".");
            }
            if (chain.size() < MAX_LISTED) {
                chain.add(parse(line));
            }
            last = line;
        }
        JsonObject root = parse(last);
        String origin = originOf(root);
        JsonElement call = "call".equals(origin) ? root.getAsJsonObject("data").get("id") : null;
        boolean truncated = !chain.getLast().get("cause").isJsonNull();
        return Optional.of(Json.object("chain", chain, "origin", origin, "call", call, "truncated", truncated));
    }

    /** Returns null if the log lacks that event. Each {@code seq} must be lower than the one before. */
    private String line(long seq) {
        if (seq == AuditLog.NO_SEQ) {
            return null;
        }
        if (seq < runStart) {
            runStart = Math.max(1, seq - RUN_LINES + 1);
            Arrays.fill(run, null);
            log.accept(runStart - 1, (at, line) -> {
                if (at <= seq) {
                    run[(int) (at - runStart)] = line;
                }
                return at < seq;
            });
        }
        return run[(int) (seq - runStart)];
    }

    /** Parsing every link of a long chain would take several times as long. No free text comes before this key. */
    private static long causeOf(String line) {
        int start = line.indexOf(CAUSE_KEY) + CAUSE_KEY.length();
        return line.startsWith("null", start)
                ? AuditLog.NO_SEQ
                : Long.parseLong(line, start, line.indexOf(',', start), 10);
    }

    private static String originOf(JsonObject root) {
        if (!root.get("cause").isJsonNull()) {
            return "unattributed"; // Its cause is in a part of the log that has been removed.
        }
        return switch (root.get("type").getAsString()) {
            case "call" -> "call";
            case "command", "block_use", "block_attack", "chat" -> "foreign";
            default -> "unattributed";
        };
    }

    private static JsonObject parse(String line) {
        return Json.parseOwn(line).getAsJsonObject();
    }
}

package dev.tickproof.core.rpc;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.rpc.PendingReplies.Reply;
import dev.tickproof.core.schema.Refusal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes each call id run at most once. It keeps the running calls, the latest replies and the used ids. */
final class CallHistory {
    private static final long MAX_KEPT_CHARS = 16 << 20;
    private static final int ENTRY_OVERHEAD = 400;
    private static final Pattern CALL_DATA = Pattern.compile("\\{\"id\":\"([^\"]+)\",\"token\":\"([^\"]+)\"");
    private static final String CALL_TYPE = "\"type\":\"call\",\"during\":";

    private record Running(String fingerprint, Set<Reply> waiting) {}

    private record Done(String fingerprint, String reply) {}

    private final Map<String, Running> running = new HashMap<>();
    private final Map<String, Done> done = new LinkedHashMap<>();
    private final UsedIds used = new UsedIds();
    private long keptChars;

    /**
     * Reads the call ids of earlier sessions. Those of the latest segment come from the audit log, the one record that
     * is reliable after a crash. The others were stored in the file when that segment began.
     */
    void loadEarlierIds(AuditLog log, UsedIdsFile file) throws IOException {
        log.beforeSegment(() -> {
            running.keySet().forEach(key -> used.add(key, UsedIds.Reason.RAN));
            file.write(used, log.seq());
        });
        log.read(file.readInto(used), (_, line) -> {
            int type = line.indexOf(CALL_TYPE);
            if (type >= 0) {
                Matcher call = CALL_DATA.matcher(line);
                if (call.find(type)) {
                    used.add(key(call.group(2), call.group(1)), UsedIds.Reason.RAN_IN_EARLIER_SESSION);
                }
            }
            return true;
        });
    }

    /**
     * Registers a request, and returns whether it is new. A repeat gets the first one's reply, now or when it is ready.
     */
    boolean open(String token, Request request, Reply caller) {
        String key = key(token, request.id());
        String fingerprint = request.method() + " " + request.argsHash();
        if (running.get(key) instanceof Running(String first, Set<Reply> waiting)) {
            requireSame(first, fingerprint, request);
            waiting.add(caller);
            return false;
        }
        if (done.get(key) instanceof Done(String first, String reply)) {
            requireSame(first, fingerprint, request);
            caller.send(reply);
            return false;
        }
        Optional<UsedIds.Reason> reason = used.find(key);
        if (reason.isPresent()) {
            throw refusal(reason.get(), request.id());
        }
        running.put(key, new Running(fingerprint, new LinkedHashSet<>(Set.of(caller))));
        return true;
    }

    /** Sends the reply to every caller that is waiting for it, and keeps it for later repeats. */
    void close(String token, Request request, String reply) {
        String key = key(token, request.id());
        Running call = running.remove(key);
        used.add(key, UsedIds.Reason.RAN);
        done.put(key, new Done(call.fingerprint(), reply));
        keptChars += reply.length() + ENTRY_OVERHEAD;
        for (Iterator<Done> oldest = done.values().iterator(); keptChars > MAX_KEPT_CHARS && done.size() > 1; ) {
            keptChars -= oldest.next().reply().length() + ENTRY_OVERHEAD;
            oldest.remove();
        }
        call.waiting().forEach(caller -> caller.send(reply));
    }

    /**
     * Reports what became of a call. An unknown id is marked as cancelled, because its request may still be in transit
     * and must not run after "never_ran" was reported.
     */
    JsonObject resolve(String token, String id) {
        String key = key(token, id);
        if (running.containsKey(key)) {
            return Json.object("status", "running");
        }
        if (done.containsKey(key)) {
            return Json.object(
                    "status", "done", "reply", Json.parseOwn(done.get(key).reply()));
        }
        if (used.find(key).isEmpty()) {
            used.add(key, UsedIds.Reason.CANCELLED);
        }
        return Json.object(
                "status",
                switch (used.find(key).orElseThrow()) {
                    case RAN -> "forgotten";
                    case RAN_IN_EARLIER_SESSION -> "earlier_session";
                    case CANCELLED -> "never_ran";
                });
    }

    private static void requireSame(String first, String fingerprint, Request request) {
        if (!first.equals(fingerprint)) {
            throw new Refusal(
                    Refusal.Code.ID_REUSED,
                    "The id " + request.id() + " belongs to a call with another method or other arguments.",
                    "Give each call an id of its own, such as a UUID.");
        }
    }

    private static Refusal refusal(UsedIds.Reason reason, String id) {
        return switch (reason) {
            case RAN ->
                new Refusal(
                        Refusal.Code.FORGOTTEN,
                        "The call " + id + " has run, and its reply is no longer kept.",
                        "Find its events in the audit log. A new call needs a new id.");
            case RAN_IN_EARLIER_SESSION ->
                new Refusal(
                        Refusal.Code.EARLIER_SESSION,
                        "The call " + id
                                + " was made before the server restarted, and its effect may not have been saved.",
                        "Look at the world. A new call needs a new id.");
            case CANCELLED ->
                new Refusal(
                        Refusal.Code.ID_REUSED,
                        "The id " + id + " was spent when resolve reported that it never ran.",
                        "Send the call with a new id.");
        };
    }

    private static String key(String token, String id) {
        return token + " " + id;
    }
}

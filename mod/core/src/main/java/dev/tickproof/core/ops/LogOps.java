package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.LogFolder;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.schema.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The operations that read the audit log, or add a caller's mark or answer to it. */
final class LogOps {
    // The game waits while the log is read, so one call reads only so much, and says that there is more.
    private static final int MAX_SCANNED_LINES = 100_000;
    private static final int MAX_REPLY_CHARS = 8 << 20;
    private static final int MAX_PINS_CHARS = 32 << 10;

    private final Session session;

    LogOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("events", this::events);
        operations.add("log", this::lines);
        operations.add("why", this::why);
        operations.add("mark", this::mark);
        operations.add("answer", this::answer);
    }

    static void requireAudit(Session session) {
        if (session.log().status() != AuditLog.Status.ON) {
            throw new Refusal(
                    Refusal.Code.WRONG_STATE,
                    "The audit is switched off on this server.",
                    "Set \"audit\": true in tickproof/config.json and restart it.");
        }
    }

    private JsonObject events(Call call) {
        Scan scan = scan(call, EventFilter.of(call.args()));
        return scan.reply("events", scan.lines.stream().map(Json::parseOwn).toList(), "gap", scan.gap);
    }

    private JsonObject lines(Call call) {
        Scan scan = scan(call, _ -> true);
        return scan.reply("lines", scan.lines, "gap", scan.gap);
    }

    private JsonObject mark(Call call) {
        JsonObject data = Json.object("label", call.args().string("label"));
        return Json.object("seq", session.causes().note(EventType.MARK, call.link(), data));
    }

    private JsonObject answer(Call call) {
        if (call.grant().answerForm() != null) {
            call.grant().answerForm().check(call.args().json("answer"), "answer");
        }
        String text = JsonText.canonical(call.args().json("answer"));
        String hash = Sha256.hex(text);
        JsonObject data = Json.object("sha256", hash);
        if (call.grant().plot() != null) {
            if (text.length() > MAX_PINS_CHARS) {
                throw Refusal.badArgument("The answer is too long.", "Give only the pins' positions.");
            }
            // It only names pins, and the judge needs it before the agent's own trace is collected.
            data.addProperty("text", text);
            call.grant().plot().keepAnswer(call.args().json("answer"));
        }
        long seq = session.causes().note(EventType.ANSWER, call.link(), data);
        return Json.object("seq", seq, "sha256", hash);
    }

    private JsonObject why(Call call) {
        long seq = call.args().whole("seq");
        return new Why(this::read).explain(seq).orElseThrow(() -> notFound(seq));
    }

    private Refusal notFound(long seq) {
        long latest = session.log().seq();
        if (seq <= latest) {
            return new Refusal(
                    Refusal.Code.NOT_FOUND,
                    "Event " + seq + " was in a segment of the log that has been removed.",
                    "If a closed run holds it, ask `run why` with that run's folder.");
        }
        return new Refusal(
                Refusal.Code.NOT_FOUND,
                "The log has no event " + seq + "; its latest is " + latest + ".",
                "Take a seq from events or from a receipt.");
    }

    private Scan scan(Call call, Predicate<String> wanted) {
        // Stop before this call's own event. Otherwise every read would add an event, and `more` would never be false.
        Scan scan = new Scan(
                call.args().whole("after"), call.link().seq() - 1, call.args().count("limit"), wanted);
        read(scan.cursor, scan);
        return scan;
    }

    private void read(long after, LogFolder.Visitor visitor) {
        requireAudit(session);
        try {
            session.log().read(after, visitor);
        } catch (IOException e) {
            throw new UncheckedIOException("The audit log cannot be read", e);
        }
    }

    private static final class Scan implements LogFolder.Visitor {
        private final long last;
        private final int limit;
        private final Predicate<String> wanted;
        private final List<String> lines = new ArrayList<>();
        private long cursor;
        private boolean gap;
        private int scanned;
        private long chars;

        Scan(long after, long last, int limit, Predicate<String> wanted) {
            this.cursor = after;
            this.last = last;
            this.limit = limit;
            this.wanted = wanted;
        }

        @Override
        public boolean visit(long seq, String line) {
            if (seq > last) {
                return false;
            }
            gap |= seq != cursor + 1;
            cursor = seq;
            if (wanted.test(line)) {
                lines.add(line);
                chars += line.length();
            }
            return lines.size() < limit && chars < MAX_REPLY_CHARS && ++scanned < MAX_SCANNED_LINES;
        }

        JsonObject reply(Object... keysAndValues) {
            return Json.extend(Json.object("next", cursor, "more", cursor < last), keysAndValues);
        }
    }
}

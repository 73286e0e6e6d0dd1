package dev.tickproof.core.ops;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.audit.Phase;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Refusal;
import java.util.Optional;

/** The open run and its phase. Every change is a signed event, and an experiment begins and ends with a keyframe. */
public final class Runs {
    private final Session session;
    private String id;

    Runs(Session session) {
        this.session = session;
    }

    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    void resume(String run) {
        id = run;
    }

    long open(String run, Phase phase, JsonElement inputs, Link cause) {
        if (id != null) {
            throw new Refusal(Refusal.Code.WRONG_STATE, "The run " + id + " is still open.", "Close it first.");
        }
        keyframeIfExperimenting(cause);
        id = run;
        return enter(phase, Json.object("opens", true, "inputs", inputs), cause);
    }

    /** Returns the signed event's {@code seq}. */
    public long changePhase(Phase phase, Link cause) {
        keyframeIfExperimenting(cause);
        return enter(phase, new JsonObject(), cause);
    }

    JsonObject close(JsonElement seal, Link cause) {
        if (id == null) {
            throw new Refusal(Refusal.Code.WRONG_STATE, "No run is open.", "Open one with init or run open.");
        }
        keyframeIfExperimenting(cause);
        long seq = sign(Phase.END, Json.object("seal", seal, "totals", session.totals()), cause);
        JsonObject closed =
                Json.object("run", id, "seq", seq, "digest", session.log().head());
        id = null;
        session.log().setPhase(Phase.READY);
        SavedState.update(session);
        return closed;
    }

    private long enter(Phase phase, JsonObject details, Link cause) {
        long seq = sign(phase, details, cause);
        keyframeIfExperimenting(cause);
        SavedState.update(session);
        return seq;
    }

    private long sign(Phase phase, JsonObject details, Link cause) {
        Json.extend(
                details,
                "instance",
                session.config().instance(),
                "run",
                id,
                "from",
                session.log().phase(),
                "to",
                phase);
        long causeSeq = session.causes().seqOf(cause);
        session.log().setPhase(phase);
        return session.log().appendSigned(EventType.PHASE, causeSeq, details);
    }

    private void keyframeIfExperimenting(Link cause) {
        if (session.log().phase() == Phase.EXPERIMENT) {
            Keyframe.take(session).ifPresent(data -> session.causes().note(EventType.KEYFRAME, cause, data));
        }
    }
}

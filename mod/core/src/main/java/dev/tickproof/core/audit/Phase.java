package dev.tickproof.core.audit;

import dev.tickproof.core.json.Json;

/** Where a run stands. Only what happens in the experiment can credit anyone. */
public enum Phase {
    /** Nothing is under way, as outside a run. */
    READY,
    INIT,
    RESTORE,
    EXPERIMENT,
    POST,
    /** Held only by the event that closes a run. */
    END;

    private final String wireName = Json.name(this);

    public String wireName() {
        return wireName;
    }
}

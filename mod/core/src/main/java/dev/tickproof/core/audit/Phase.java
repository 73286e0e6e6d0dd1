package dev.tickproof.core.audit;

import dev.tickproof.core.json.Json;

/** The phase of a run. Only what happens in {@link #EXPERIMENT} counts towards an agent's result. */
public enum Phase {
    /** Nothing is under way, as outside a run. */
    READY,
    INIT,
    RESTORE,
    EXPERIMENT,
    POST,
    /** Used only by the event that closes a run. */
    END;

    private final String wireName = Json.name(this);

    public String wireName() {
        return wireName;
    }
}

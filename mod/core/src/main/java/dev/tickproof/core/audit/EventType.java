package dev.tickproof.core.audit;

import dev.tickproof.core.json.Json;

/** The types of audit event. Each has a line in {@code events.json} for its role, and docs/protocol.md has its data. */
public enum EventType {
    SESSION_START,
    SESSION_END,
    PHASE,
    KEYFRAME,
    CALL,
    RESULT,
    BATCH_ITEM,
    COMMAND,
    BLOCK_USE,
    BLOCK_ATTACK,
    BLOCK_CHANGE,
    BLOCK_DATA_CHANGE,
    BLOCK_EVENT,
    BLOCK_TICK,
    FLUID_TICK,
    ENTITY_ADDED,
    ENTITY_ENTERED,
    ENTITY_EXIT,
    ENTITY_SAMPLE,
    ENTITY_PUSHED,
    ENTITY_TELEPORTED,
    ENTITY_DATA_CHANGE,
    ENTITY_REMOVED,
    ITEM_TRANSFER,
    INVENTORY_CHANGE,
    TICK_ORDER,
    PROBE_LOAD,
    PROBE_SCAN,
    PROBE_WRITE,
    PROBE_READ,
    PROBE_UNLOAD,
    CHAT,
    MARK,
    ANSWER,
    RESTORE,
    NOT_MODELLED,
    STALL,
    STALL_END,
    ACCESS_DENIED,
    HOOK_ERROR;

    private final String wireName = Json.name(this);

    public String wireName() {
        return wireName;
    }
}

package dev.tickproof.core.audit;

import com.google.gson.JsonObject;

/** An event that has just been logged, with its exact line. */
public record Event(long seq, EventType type, JsonObject data, String line) {}

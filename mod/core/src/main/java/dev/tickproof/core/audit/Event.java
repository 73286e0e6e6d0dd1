package dev.tickproof.core.audit;

import com.google.gson.JsonObject;

/**
 * An event that has just been logged.
 *
 * @param line its line in the log, without the line feed
 */
public record Event(long seq, EventType type, JsonObject data, String line) {}

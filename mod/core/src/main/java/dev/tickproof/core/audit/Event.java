package dev.tickproof.core.audit;

import com.google.gson.JsonObject;
import java.util.function.Supplier;

/** An event that has just been logged. */
public record Event(long seq, EventType type, JsonObject data, Supplier<String> text) {
    /** Its exact line. Asking for it makes the server thread wait until the chain has come so far. */
    public String line() {
        return text.get();
    }
}

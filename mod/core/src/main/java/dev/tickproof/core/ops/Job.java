package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import java.util.Optional;

/** A writing operation that lasts several ticks. Other writes wait for it, so it must bound its own time. */
@FunctionalInterface
public interface Job {
    /**
     * Called once at the start and then after every server tick, with the call as the cause.
     *
     * @param ran whether the world advanced in that tick
     * @return the call's value, once there is one
     */
    Optional<JsonObject> advance(boolean ran);

    /** Called last, whether the job returned a value, was refused, or was cut short by the server stopping. */
    default void release() {}
}

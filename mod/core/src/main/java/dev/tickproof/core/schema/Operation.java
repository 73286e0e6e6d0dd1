package dev.tickproof.core.schema;

import com.google.gson.JsonObject;
import java.util.Map;

/**
 * An operation as {@code operations.json} declares it.
 *
 * @param result each key of its value, with a type in the notation of {@link ResultSchema}
 * @param writes whether it can change the world or the run, and so waits for a step and raises the revision
 * @param agent whether a granted token may use it by default
 * @param batch whether it can be part of a batch
 */
public record Operation(
        String name,
        String doc,
        Map<String, String> result,
        boolean writes,
        boolean agent,
        boolean batch,
        Map<String, Param> params) {

    /** Every write takes this argument besides its own. */
    public static final String EXPECT_REVISION = "expect_revision";

    public Args check(JsonObject given) {
        return new Args(Param.checkFields(params, given, ""));
    }
}

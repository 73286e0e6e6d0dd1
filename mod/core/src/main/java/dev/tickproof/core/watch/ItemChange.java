package dev.tickproof.core.watch;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Objects;
import java.util.Set;

/** A container's stacks before and after a change. */
record ItemChange(JsonArray before, JsonArray after) {
    /** The sizes of a full stack, other than 1. */
    private static final Set<Integer> FULL_STACKS = Set.of(16, 64);

    /** Whether some slot gained items. */
    boolean adds() {
        return after.asList().stream().anyMatch(stack -> countIn(before, stack) < count(stack));
    }

    /** Whether some slot lost items. */
    boolean takes() {
        return before.asList().stream().anyMatch(stack -> countIn(after, stack) < count(stack));
    }

    /** Whether a slot that could take no more of some item now can. */
    boolean freesSlot() {
        return before.asList().stream().anyMatch(stack -> {
            int left = countIn(after, stack);
            return left == 0 || (left < count(stack) && FULL_STACKS.contains(count(stack)));
        });
    }

    /** How many items like this stack's are in its slot. */
    private static int countIn(JsonArray stacks, JsonElement like) {
        return stacks.asList().stream()
                .filter(stack ->
                        same(stack, like, "slot") && same(stack, like, "id") && same(stack, like, "components"))
                .mapToInt(ItemChange::count)
                .sum();
    }

    private static boolean same(JsonElement a, JsonElement b, String key) {
        return Objects.equals(((JsonObject) a).get(key), ((JsonObject) b).get(key));
    }

    private static int count(JsonElement stack) {
        return ((JsonObject) stack).get("count").getAsInt();
    }
}

package dev.tickproof.core.state;

import com.google.gson.JsonElement;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.schema.Refusal;

/** Where a token may build, and how often it may still try its build. Only the server thread uses it. */
public final class Plot {
    private final Box box;
    private final JsonElement task;
    private final int callsPerTry;
    private int triesLeft;
    private JsonElement answer;

    /** {@code task} is handed out with each try. The server does not read it. */
    public Plot(Box box, JsonElement task, int tries, int callsPerTry) {
        this.box = box;
        this.task = task;
        this.triesLeft = tries;
        this.callsPerTry = callsPerTry;
    }

    public Box box() {
        return box;
    }

    public JsonElement task() {
        return task;
    }

    /** How many calls a try adds to the token's limit, so that running its cases costs the agent none. */
    public int callsPerTry() {
        return callsPerTry;
    }

    /** The token's last answer, or null. */
    public JsonElement answer() {
        return answer;
    }

    public void keepAnswer(JsonElement latest) {
        answer = latest;
    }

    /** Counts a try and returns how many are left, or refuses it. */
    public int countTry() {
        if (triesLeft == 0) {
            throw new Refusal(
                    Refusal.Code.FORBIDDEN,
                    "There are no tries left.",
                    "Test the build yourself, with use, step and timeline. It is still judged when you finish.");
        }
        triesLeft--;
        return triesLeft;
    }
}

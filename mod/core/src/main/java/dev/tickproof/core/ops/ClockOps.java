package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;

/** The operations on the game's clock. */
final class ClockOps {
    private final Session session;

    ClockOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("freeze", _ -> setFrozen(true));
        operations.add("unfreeze", _ -> setFrozen(false));
        operations.addJob("step", this::step);
    }

    private Job step(Call call) {
        String until = call.args().optional("until", Args::string).orElse("");
        return new Step(session, call.grant(), call.args().count("ticks"), until);
    }

    private JsonObject setFrozen(boolean frozen) {
        session.game().setFrozen(frozen);
        return Json.object("frozen", session.game().isFrozen());
    }
}

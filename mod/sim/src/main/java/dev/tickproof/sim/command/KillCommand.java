package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.List;

/** {@code kill [TARGETS]}. */
final class KillCommand {
    private KillCommand() {}

    static Action parse(CommandReader reader) {
        Targets targets = reader.optional(Targets::many).orElse(Targets.SELF);
        return source -> {
            List<Entity> victims = targets.require(source);
            victims.forEach(Entity::kill);
            source.tell("Killed %s", Targets.describe(victims));
            return victims.size();
        };
    }
}

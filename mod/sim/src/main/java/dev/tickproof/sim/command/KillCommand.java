package dev.tickproof.sim.command;

import dev.tickproof.sim.entity.Entity;
import java.util.List;

/** {@code kill [TARGETS]}. */
final class KillCommand {
    private KillCommand() {}

    static Action parse(CommandReader reader) {
        EntityArgument targets = reader.optional(EntityArgument::many).orElse(EntityArgument.SELF);
        return source -> {
            List<Entity> entities = targets.require(source);
            entities.forEach(Entity::kill);
            source.tell("Killed %s", EntityArgument.describe(entities));
            return entities.size();
        };
    }
}

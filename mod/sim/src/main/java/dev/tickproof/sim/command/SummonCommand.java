package dev.tickproof.sim.command;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.entity.Entity;

/** {@code summon TYPE [POSITION [DATA]]}. */
final class SummonCommand {
    private SummonCommand() {}

    static Action parse(CommandReader reader) {
        String type = StringArguments.id(reader.next());
        if (!GameData.get().isEntityType(type)) {
            throw reader.error("Can't find element '" + type + "' of type 'minecraft:entity_type'");
        }
        WorldCoordinates position = reader.optional(WorldCoordinates::ofPoint).orElse(WorldCoordinates.HERE);
        CompoundTag data = reader.optional(NbtArguments::compound).orElseGet(CompoundTag::new);
        return source -> {
            Entity entity = source.level()
                    .summon(type, position.pointInBounds(source, "Invalid position for summon"), data)
                    .orElseThrow(() -> new CommandException("Unable to summon entity due to duplicate UUIDs"));
            source.tell("Summoned new %s", entity.displayName());
            return 1;
        };
    }
}

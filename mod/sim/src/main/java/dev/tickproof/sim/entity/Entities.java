package dev.tickproof.sim.entity;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Tag.StringTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;

/** Creates entities, like the game's {@code EntityType.loadEntityRecursive}. Other types are not modelled. */
public final class Entities {
    private static final Map<String, BiFunction<Level, EntityType, Entity>> MAKERS = Map.of(
            "minecraft:armor_stand",
            ArmorStand::new,
            "minecraft:falling_block",
            FallingBlockEntity::new,
            "minecraft:item",
            ItemEntity::new,
            "minecraft:minecart",
            Minecart::new,
            "minecraft:chest_minecart",
            MinecartChest::new,
            "minecraft:furnace_minecart",
            MinecartFurnace::new,
            "minecraft:hopper_minecart",
            MinecartHopper::new);

    private Entities() {}

    public static boolean isModelled(String type) {
        return MAKERS.containsKey(type);
    }

    /** Builds an entity from data with an {@code id}, then its riders, depth first. None is in the world yet. */
    public static List<Entity> build(Level level, CompoundTag nbt) {
        if (!(nbt.get("id") instanceof StringTag(String id))) {
            throw new GameRefusal("An entity's data needs an id");
        }
        EntityType type = GameData.get().entity(id);
        if (!isModelled(type.id())) {
            throw new GameRefusal("The embedded server does not model the entity " + type.id());
        }
        Entity entity = MAKERS.get(type.id()).apply(level, type);
        UUID given = nbt.getUuid("UUID");
        if (given != null) {
            entity.adopt(given);
        }
        entity.restore(nbt);
        List<Entity> group = new ArrayList<>(List.of(entity));
        for (CompoundTag rider : nbt.getList("Passengers").compounds()) {
            List<Entity> riders = build(level, rider);
            riders.getFirst().mount(entity);
            group.addAll(riders);
        }
        return group;
    }
}

package dev.tickproof.sim.entity;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Tag.StringTag;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;

/** Creates entities, like the game's {@code EntityType.loadEntityRecursive}. Other types are not modelled. */
public final class Entities {
    private Entities() {}

    public static boolean isModelled(String type) {
        return maker(type) != null;
    }

    private static BiFunction<Level, EntityType, Entity> maker(String type) {
        String name = type.substring(type.indexOf(':') + 1);
        if (name.endsWith("_boat") || name.endsWith("_raft")) {
            return name.contains("_chest_") ? ChestBoat::new : StandingEntity::new;
        }
        return switch (name) {
            case "armor_stand" -> ArmorStand::new;
            case "falling_block" -> FallingBlockEntity::new;
            case "item" -> ItemEntity::new;
            case "minecart" -> Minecart::new;
            case "chest_minecart" -> MinecartChest::new;
            case "furnace_minecart" -> MinecartFurnace::new;
            case "hopper_minecart" -> MinecartHopper::new;
            case "splash_potion" -> ThrownSplashPotion::new;
            case "tnt_minecart", "command_block_minecart", "spawner_minecart" -> LoadedMinecart::new;
            case "item_frame", "glow_item_frame" -> ItemFrame::new;
            case "painting" -> HangingEntity::new;
            case "marker", "interaction", "block_display", "item_display", "text_display" -> Decoration::new;
            case "leash_knot", "end_crystal", "area_effect_cloud" -> Decoration::new;
            case "experience_orb", "mannequin", "arrow", "spectral_arrow", "trident" -> StandingEntity::new;
            case "ender_pearl", "snowball", "egg", "wind_charge", "firework_rocket", "fishing_bobber" ->
                StandingEntity::new;
            default -> null;
        };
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
        Entity entity = maker(type.id()).apply(level, type);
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

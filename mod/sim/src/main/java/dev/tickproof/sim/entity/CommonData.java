package dev.tickproof.sim.entity;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.core.nbt.Tag.StringTag;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The saved fields of the game's {@code Entity} other than position and motion. Most are only stored. */
final class CommonData {
    private static final int MAX_TAGS = 1024;
    private static final List<String> FIELDS = List.of(
            "id",
            "UUID",
            "Pos",
            "Motion",
            "Rotation",
            "fall_distance",
            "Fire",
            "Air",
            "OnGround",
            "Invulnerable",
            "PortalCooldown",
            "CustomName",
            "data",
            "Tags",
            "Passengers");
    private static final List<String> FLAGS =
            List.of("CustomNameVisible", "Silent", "NoGravity", "Glowing", "HasVisualFire");

    private final short air;
    private final boolean invulnerable;
    private final int portalCooldown;
    private final boolean noGravity;
    private final CompoundTag options = new CompoundTag();
    private final Set<String> tags = new HashSet<>();
    private int fire;

    CommonData(CompoundTag nbt) {
        fire = nbt.getShort("Fire", (short) 0);
        air = nbt.getShort("Air", (short) 300);
        invulnerable = nbt.getBoolean("Invulnerable", false);
        portalCooldown = nbt.getInt("PortalCooldown", 0);
        noGravity = nbt.getBoolean("NoGravity", false);
        copy(nbt, options, "CustomName");
        FLAGS.stream().filter(flag -> nbt.getBoolean(flag, false)).forEach(flag -> options.putBoolean(flag, true));
        if (!nbt.getCompound("data").isEmpty()) {
            copy(nbt, options, "data");
        }
        for (Tag tag : nbt.getList("Tags").values()) {
            if (tag instanceof StringTag(String name)) {
                addTag(name);
            }
        }
    }

    /** Copies those of the keys that are there. */
    static CompoundTag copy(CompoundTag from, CompoundTag to, String... keys) {
        for (String key : keys) {
            if (from.contains(key)) {
                to.put(key, from.get(key).copy());
            }
        }
        return to;
    }

    /** For how many more ticks it burns. */
    int fire() {
        return fire;
    }

    void setFire(int ticks) {
        fire = ticks;
    }

    boolean isInvulnerable() {
        return invulnerable;
    }

    /** A copy of an entity's data without the fields that all entities have. */
    static CompoundTag others(CompoundTag nbt) {
        CompoundTag others = nbt.copy();
        FLAGS.forEach(others::remove);
        FIELDS.forEach(others::remove);
        return others;
    }

    boolean isNoGravity() {
        return noGravity;
    }

    Set<String> tags() {
        return tags;
    }

    boolean addTag(String tag) {
        return tags.size() < MAX_TAGS && tags.add(tag);
    }

    Optional<String> customName() {
        return Optional.ofNullable(options.get("CustomName")).map(CommonData::plainText);
    }

    CompoundTag nameComponent() {
        CompoundTag components = new CompoundTag();
        return options.contains("CustomName")
                ? components.put(
                        "minecraft:custom_name", options.get("CustomName").copy())
                : components;
    }

    void writeRequired(CompoundTag nbt, boolean onGround) {
        nbt.putShort("Fire", fire)
                .putShort("Air", air)
                .putBoolean("OnGround", onGround)
                .putBoolean("Invulnerable", invulnerable)
                .putInt("PortalCooldown", portalCooldown);
    }

    void writeOptional(CompoundTag nbt) {
        nbt.merge(options);
        if (!tags.isEmpty()) {
            nbt.put("Tags", ListTag.of(tags.stream().map(StringTag::new).toList()));
        }
    }

    private static String plainText(Tag text) {
        return switch (text) {
            case StringTag(String value) -> value;
            case ListTag(List<Tag> parts) ->
                parts.stream().map(CommonData::plainText).collect(Collectors.joining());
            case CompoundTag part ->
                part.getString("text", part.getString("translate", "")) + plainText(part.getList("extra"));
            default -> "";
        };
    }
}

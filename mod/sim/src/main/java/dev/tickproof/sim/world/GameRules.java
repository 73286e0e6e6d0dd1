package dev.tickproof.sim.world;

import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.GameData;
import java.util.HashMap;
import java.util.Map;

/** The game rules of one world. Each is kept as the text of a boolean or an integer. */
public final class GameRules {
    /** The world's time stands still and it has no random ticks, so these two differ from the game's defaults. */
    private final Map<String, String> changed =
            new HashMap<>(Map.of("advance_time", "false", "random_tick_speed", "0"));

    /** Returns a rule's value, or refuses a name that the game does not have. */
    public String get(String name) {
        String value = changed.get(name);
        return value == null ? GameData.get().gameRuleDefault(name) : value;
    }

    public boolean isOn(String name) {
        return Boolean.parseBoolean(get(name));
    }

    public int number(String name) {
        return Integer.parseInt(get(name));
    }

    public void set(String name, String value) {
        changed.put(name, value);
    }

    public CompoundTag save() {
        CompoundTag nbt = new CompoundTag();
        changed.forEach(nbt::putString);
        return nbt;
    }

    public void load(CompoundTag nbt) {
        nbt.keys().forEach(name -> set(name, nbt.getString(name, get(name))));
    }
}

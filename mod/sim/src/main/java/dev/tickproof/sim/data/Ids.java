package dev.tickproof.sim.data;

/** Namespaced ids, such as {@code minecraft:stone}: the game's {@code Identifier}, kept as strings. */
public final class Ids {
    private Ids() {}

    /** Adds the game's own namespace to an id that has none. */
    public static String qualify(String id) {
        return id.indexOf(':') < 0 ? "minecraft:" + id : id;
    }
}

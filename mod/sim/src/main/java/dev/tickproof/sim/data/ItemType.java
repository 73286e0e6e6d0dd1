package dev.tickproof.sim.data;

/** The data of the game's {@code Item}. {@code songSignal} is a music disc's comparator reading, or 0. */
public record ItemType(String id, int maxStackSize, int songSignal, float songSeconds) {
    static ItemType parse(String id, String[] fields) {
        return new ItemType(id, Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Float.parseFloat(fields[2]));
    }
}

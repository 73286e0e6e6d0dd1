package dev.tickproof.sim.data;

/**
 * The data of the game's {@code Item}.
 *
 * @param songSignal what a comparator reads from a jukebox that holds it, and 0 if it is no music disc
 */
public record ItemType(String id, int maxStackSize, int songSignal, float songSeconds) {
    static ItemType parse(String id, String[] fields) {
        return new ItemType(id, Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), Float.parseFloat(fields[2]));
    }
}

package dev.tickproof.sim.data;

/**
 * The data of the game's {@code Item}.
 *
 * @param songSignal a music disc's comparator reading, or 0
 * @param block the id of the block that it places, or the empty string
 * @param equipmentSlot where it is worn, such as {@code head}, or the empty string
 */
public record ItemType(
        String id,
        int maxStackSize,
        int songSignal,
        float songSeconds,
        String block,
        boolean fireResistant,
        String equipmentSlot) {
    static ItemType parse(String id, String[] fields) {
        return new ItemType(
                id,
                Integer.parseInt(fields[0]),
                Integer.parseInt(fields[1]),
                Float.parseFloat(fields[2]),
                fields[3],
                Boolean.parseBoolean(fields[4]),
                fields[5]);
    }
}

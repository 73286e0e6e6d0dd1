package dev.tickproof.sim.data;

/** A kind of entity. Its sizes are 32-bit, as in the game, which shows in the last digits of positions. */
public record EntityType(String id, float width, float height, double seatHeight) {
    static EntityType parse(String id, String[] fields) {
        return new EntityType(
                id, Float.parseFloat(fields[0]), Float.parseFloat(fields[1]), Double.parseDouble(fields[2]));
    }
}

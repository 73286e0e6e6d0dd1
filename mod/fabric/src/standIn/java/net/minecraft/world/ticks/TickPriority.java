package net.minecraft.world.ticks;

public record TickPriority(int value) {
    public static TickPriority byValue(int value) {
        return new TickPriority(value);
    }
}

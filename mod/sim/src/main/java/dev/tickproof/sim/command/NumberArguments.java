package dev.tickproof.sim.command;

import java.util.function.Function;

/** Numeric arguments: Brigadier's number types, and the game's {@code TimeArgument}. */
final class NumberArguments {
    static final int TICKS_PER_DAY = 24_000;

    private static final int TICKS_PER_SECOND = 20;

    private NumberArguments() {}

    static int integer(CommandReader reader) {
        return read(reader, "integer", Integer::valueOf);
    }

    static double decimal(CommandReader reader) {
        return read(reader, "double", Double::valueOf);
    }

    static float decimalBetween(CommandReader reader, float min, float max) {
        int start = reader.cursor();
        float value = read(reader, "float", Float::valueOf);
        if (value < min || value > max) {
            String bound = value < min ? "less than " + min : "more than " + max;
            throw reader.errorAt(start, "Float must not be " + bound + ": found " + value);
        }
        return value;
    }

    /** A span of time in ticks, given in ticks, seconds or days: {@code 30}, {@code 1.5s}, {@code 2d}. */
    static int ticks(CommandReader reader, int min) {
        float amount = read(reader, "float", Float::valueOf);
        int unit = switch (reader.word()) {
            case "", "t" -> 1;
            case "s" -> TICKS_PER_SECOND;
            case "d" -> TICKS_PER_DAY;
            default -> throw reader.error("Invalid unit");
        };
        int ticks = Math.round(amount * unit);
        if (ticks < min) {
            throw reader.error("The tick count must not be less than " + min + ": found " + ticks);
        }
        return ticks;
    }

    static boolean isNumberCharacter(int c) {
        return c >= '0' && c <= '9' || c == '.' || c == '-';
    }

    private static <T extends Number> T read(CommandReader reader, String kind, Function<String, T> parser) {
        int start = reader.cursor();
        String text = reader.readWhile(NumberArguments::isNumberCharacter);
        if (text.isEmpty()) {
            throw reader.error("Expected " + kind);
        }
        try {
            T value = parser.apply(text);
            if (Double.isFinite(value.doubleValue())) {
                return value;
            }
        } catch (NumberFormatException _) {
            // Reported below, like a number too large to hold.
        }
        throw reader.errorAt(start, "Invalid " + kind + " '" + text + "'");
    }
}

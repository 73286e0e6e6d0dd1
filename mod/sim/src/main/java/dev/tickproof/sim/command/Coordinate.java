package dev.tickproof.sim.command;

import java.util.Optional;

/** A number that may be relative to the source's own: {@code 3}, {@code ~} or {@code ~-1.5}. */
record Coordinate(double value, boolean relative) {
    static final Coordinate HERE = new Coordinate(0, true);

    /** Of a cell: whole, unless relative. */
    static Coordinate whole(CommandReader reader) {
        return relative(reader).orElseGet(() -> new Coordinate(Numbers.integer(reader), false));
    }

    static Coordinate exact(CommandReader reader) {
        return relative(reader).orElseGet(() -> new Coordinate(Numbers.decimal(reader), false));
    }

    /** Of a point, across the ground: a number with no decimal point means the middle of its cell. */
    static Coordinate centred(CommandReader reader) {
        int start = reader.cursor();
        Coordinate read = exact(reader);
        return read.relative || reader.since(start).contains(".") ? read : new Coordinate(read.value + 0.5, false);
    }

    private static Optional<Coordinate> relative(CommandReader reader) {
        if (reader.peek() == '^') {
            throw CommandReader.notModelled("local coordinates (^)");
        }
        if (!reader.skip('~')) {
            return Optional.empty();
        }
        return Optional.of(
                reader.atEnd() || reader.peek() == ' ' ? HERE : new Coordinate(Numbers.decimal(reader), true));
    }

    double from(double origin) {
        return relative ? origin + value : value;
    }
}

package dev.tickproof.sim.command;

import java.util.Optional;

/** A number that may be relative to the source's own: {@code 3}, {@code ~} or {@code ~-1.5}. */
record WorldCoordinate(double value, boolean relative) {
    static final WorldCoordinate HERE = new WorldCoordinate(0, true);

    private static final String MIXED = "Cannot mix world & local coordinates (everything must either use ^ or not)";

    /** Reads {@code ^} or {@code ^2.5}: a distance along one of the source's own axes. */
    static WorldCoordinate local(CommandReader reader) {
        if (!reader.skip('^')) {
            throw reader.error(MIXED);
        }
        return offset(reader);
    }

    /** Reads a block coordinate, which must be an integer unless it is relative. */
    static WorldCoordinate whole(CommandReader reader) {
        return relative(reader).orElseGet(() -> new WorldCoordinate(NumberArguments.integer(reader), false));
    }

    static WorldCoordinate exact(CommandReader reader) {
        return relative(reader).orElseGet(() -> new WorldCoordinate(NumberArguments.decimal(reader), false));
    }

    /** Reads the x or z of a point. A number with no decimal point means the middle of its block. */
    static WorldCoordinate centred(CommandReader reader) {
        int start = reader.cursor();
        WorldCoordinate read = exact(reader);
        return read.relative || reader.since(start).contains(".") ? read : new WorldCoordinate(read.value + 0.5, false);
    }

    private static Optional<WorldCoordinate> relative(CommandReader reader) {
        if (reader.peek() == '^') {
            throw reader.error(MIXED);
        }
        return reader.skip('~') ? Optional.of(offset(reader)) : Optional.empty();
    }

    private static WorldCoordinate offset(CommandReader reader) {
        return reader.atEnd() || reader.peek() == ' '
                ? HERE
                : new WorldCoordinate(NumberArguments.decimal(reader), true);
    }

    double from(double origin) {
        return relative ? origin + value : value;
    }
}

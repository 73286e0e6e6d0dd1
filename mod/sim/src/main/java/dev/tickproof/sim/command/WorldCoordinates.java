package dev.tickproof.sim.command;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.world.Level;
import java.util.function.Function;

/** Three coordinates, each of which may be relative to the source. {@code local} ones are left, up and forwards. */
record WorldCoordinates(WorldCoordinate x, WorldCoordinate y, WorldCoordinate z, boolean local) {
    static final WorldCoordinates HERE =
            new WorldCoordinates(WorldCoordinate.HERE, WorldCoordinate.HERE, WorldCoordinate.HERE, false);
    static final String OUT_OF_WORLD = "That position is out of this world!";

    private static final int HORIZONTAL_LIMIT = 30_000_000;
    private static final int VERTICAL_LIMIT = 20_000_000;

    static WorldCoordinates ofCell(CommandReader reader) {
        return read(reader, WorldCoordinate::whole, WorldCoordinate::whole);
    }

    static WorldCoordinates ofPoint(CommandReader reader) {
        return read(reader, WorldCoordinate::centred, WorldCoordinate::exact);
    }

    /** Only x and z. */
    static WorldCoordinates ofColumn(CommandReader reader) {
        int start = reader.cursor();
        WorldCoordinate x = WorldCoordinate.whole(reader);
        separate(reader, start, 2);
        return new WorldCoordinates(x, WorldCoordinate.HERE, WorldCoordinate.whole(reader), false);
    }

    private static WorldCoordinates read(
            CommandReader reader,
            Function<CommandReader, WorldCoordinate> horizontal,
            Function<CommandReader, WorldCoordinate> vertical) {
        int start = reader.cursor();
        boolean local = reader.peek() == '^';
        WorldCoordinate x = local ? WorldCoordinate.local(reader) : horizontal.apply(reader);
        separate(reader, start, 3);
        WorldCoordinate y = local ? WorldCoordinate.local(reader) : vertical.apply(reader);
        separate(reader, start, 3);
        return new WorldCoordinates(x, y, local ? WorldCoordinate.local(reader) : horizontal.apply(reader), local);
    }

    private static void separate(CommandReader reader, int start, int expected) {
        if (!reader.skip(' ')) {
            throw reader.errorAt(start, "Incomplete (expected " + expected + " coordinates)");
        }
    }

    Vec3 point(CommandSourceStack source) {
        Vec3 origin = source.position();
        if (!local) {
            return new Vec3(x.from(origin.x()), y.from(origin.y()), z.from(origin.z()));
        }
        Vec3 forwards = heading(source.yaw(), -source.pitch());
        Vec3 up = heading(source.yaw(), -source.pitch() + 90);
        Vec3 left = new Vec3(
                up.y() * forwards.z() - up.z() * forwards.y(),
                up.z() * forwards.x() - up.x() * forwards.z(),
                up.x() * forwards.y() - up.y() * forwards.x());
        return origin.add(forwards.scale(z.value()).add(up.scale(y.value())).add(left.scale(x.value())));
    }

    private static Vec3 heading(float yaw, float elevation) {
        float around = (yaw + 90) * GameMath.RADIANS_PER_DEGREE;
        float above = elevation * GameMath.RADIANS_PER_DEGREE;
        return new Vec3(
                GameMath.cos(around) * GameMath.cos(above),
                GameMath.sin(above),
                GameMath.sin(around) * GameMath.cos(above));
    }

    /** The point. Fails with the given message if an entity cannot be there. */
    Vec3 pointInBounds(CommandSourceStack source, String failure) {
        Vec3 point = point(source);
        if (!within(point.x(), HORIZONTAL_LIMIT)
                || !within(point.y(), VERTICAL_LIMIT)
                || !within(point.z(), HORIZONTAL_LIMIT)) {
            throw new CommandException(failure);
        }
        return point;
    }

    /** The block position. Fails if it is not loaded or is outside the world. */
    BlockPos loadedCell(CommandSourceStack source) {
        BlockPos cell = point(source).cell();
        if (!source.level().isLoaded(cell)) {
            throw new CommandException("That position is not loaded");
        }
        if (!Level.inBounds(cell)) {
            throw new CommandException(OUT_OF_WORLD);
        }
        return cell;
    }

    /** A cell as the game's messages write it. */
    static String describe(BlockPos cell) {
        return cell.x() + ", " + cell.y() + ", " + cell.z();
    }

    private static boolean within(double value, int limit) {
        return value >= -limit && value < limit;
    }
}

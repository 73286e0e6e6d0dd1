package dev.tickproof.sim.command;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.Entity;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code tp [TARGETS] DESTINATION}, where the destination is an entity, or a position and perhaps a rotation. */
final class TeleportCommand {
    private static final String OUT_OF_BOUNDS = "Invalid position for teleport";

    /** What a coordinate looks like. A UUID can begin with a digit too, but has a hyphen further on. */
    private static final Pattern COORDINATE = Pattern.compile("[~^].*|-?[\\d.]+");

    private TeleportCommand() {}

    private record Rotation(WorldCoordinate yaw, WorldCoordinate pitch) {
        static Rotation parse(CommandReader reader) {
            return new Rotation(WorldCoordinate.exact(reader), WorldCoordinate.exact(reader.next()));
        }
    }

    static Action parse(CommandReader reader) {
        if (positionFollows(reader)) {
            return toPosition(EntityArgument.SELF, WorldCoordinates.ofPoint(reader.next()), Optional.empty());
        }
        EntityArgument targets = EntityArgument.many(reader.next());
        if (!reader.hasNext()) {
            return toEntity(EntityArgument.SELF, targets.single(reader));
        }
        if (!positionFollows(reader)) {
            return toEntity(targets, EntityArgument.one(reader.next()));
        }
        WorldCoordinates position = WorldCoordinates.ofPoint(reader.next());
        reader.refuse("tp ...", "facing");
        return toPosition(targets, position, reader.optional(Rotation::parse));
    }

    private static boolean positionFollows(CommandReader reader) {
        return COORDINATE.matcher(reader.peekWord()).matches();
    }

    private static Action toPosition(EntityArgument targets, WorldCoordinates position, Optional<Rotation> rotation) {
        return source -> {
            List<Entity> entities = targets.require(source);
            Vec3 point = position.pointInBounds(source, OUT_OF_BOUNDS);
            for (Entity entity : entities) {
                entity.teleport(
                        point,
                        rotation.map(turn -> angle(turn.yaw(), source.yaw())).orElse(entity.yaw()),
                        rotation.map(turn -> angle(turn.pitch(), source.pitch()))
                                .orElse(entity.pitch()));
            }
            source.tell(
                    "Teleported %s to %f, %f, %f", EntityArgument.describe(entities), point.x(), point.y(), point.z());
            return entities.size();
        };
    }

    private static Action toEntity(EntityArgument targets, EntityArgument destination) {
        return source -> {
            List<Entity> entities = targets.require(source);
            Entity goal = destination.require(source).getFirst();
            entities.forEach(entity -> entity.teleport(goal.position(), goal.yaw(), goal.pitch()));
            source.tell("Teleported %s to %s", EntityArgument.describe(entities), goal.displayName());
            return entities.size();
        };
    }

    private static float angle(WorldCoordinate given, float own) {
        return GameMath.wrapDegrees((float) given.from(own));
    }
}

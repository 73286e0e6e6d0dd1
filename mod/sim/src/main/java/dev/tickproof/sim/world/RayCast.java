package dev.tickproof.sim.world;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Finds what an actor looks at, like the game's {@code BlockGetter.clip}. Distances are fractions of the ray. */
final class RayCast {
    private static final double EPSILON = 1e-7;

    private final Vec3 eye;
    private final Vec3 span;
    private double nearest = 1;
    private Hit hit;

    RayCast(Actor actor, double range) {
        float pitch = actor.pitch() * GameMath.RADIANS_PER_DEGREE;
        float yaw = -actor.yaw() * GameMath.RADIANS_PER_DEGREE;
        float level = GameMath.cos(pitch);
        Vec3 direction = new Vec3(GameMath.sin(yaw) * level, -GameMath.sin(pitch), GameMath.cos(yaw) * level);
        eye = actor.eye();
        span = eye.add(direction.scale(range)).subtract(eye);
    }

    Optional<Hit> firstHit(Level level) {
        for (BlockPos pos : cellsCrossed()) {
            for (Aabb box : level.getBlock(pos).outline().boxes()) {
                test(box.at(pos), (point, side) -> new Hit.OnBlock(point, pos, Face.valueOf(side.name())));
            }
            if (hit != null) {
                break;
            }
        }
        for (Entity entity :
                level.entityManager().within(pointBox(eye).sweep(span).grow(1))) {
            if (entity.isPickable()) {
                test(entity.box(), (point, _) -> new Hit.OnEntity(point, entity));
            }
        }
        return Optional.ofNullable(hit);
    }

    private List<BlockPos> cellsCrossed() {
        List<BlockPos> cells = new ArrayList<>();
        BlockPos cell = eye.cell();
        double reached = 0;
        while (reached <= 1) {
            cells.add(cell);
            Aabb box = Aabb.UNIT.at(cell);
            Direction exit = Direction.UP;
            reached = Double.POSITIVE_INFINITY;
            for (Direction side : Direction.ALL) {
                if (heading(side) > 0 && crossing(box, side) < reached) {
                    reached = crossing(box, side);
                    exit = side;
                }
            }
            cell = exit.of(cell);
        }
        return cells;
    }

    /** Records where the ray enters a box, if that is the nearest hit so far. A ray that starts inside hits at once. */
    private void test(Aabb box, BiFunction<Vec3, Direction, Hit> describe) {
        if (box.intersects(pointBox(eye)) && nearest > 0) {
            nearest = 0;
            hit = describe.apply(eye, Collections.min(Direction.ALL, Comparator.comparingDouble(this::heading)));
        }
        for (Direction side : Direction.ALL) {
            double fraction = crossing(box, side);
            Vec3 point = eye.add(span.scale(fraction));
            if (heading(side) < -EPSILON
                    && fraction >= 0
                    && fraction < nearest
                    && box.grow(EPSILON).intersects(pointBox(point))) {
                nearest = fraction;
                hit = describe.apply(point, side);
            }
        }
    }

    private double heading(Direction side) {
        return side.axis().of(span) * side.sign();
    }

    private double crossing(Aabb box, Direction side) {
        return (box.face(side) - side.axis().of(eye)) / side.axis().of(span);
    }

    private static Aabb pointBox(Vec3 point) {
        return Aabb.standing(point, 0, 0);
    }
}

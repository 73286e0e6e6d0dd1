package dev.tickproof.sim.item.use;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A click that places a block, and the cell where the block goes. */
record BlockPlaceContext(Level level, UseOnContext click, BlockPos pos) {
    /** The block that is there now. */
    BlockState replaced() {
        return level.getBlock(pos);
    }

    Direction face() {
        return click.face();
    }

    /** Whether the block goes into the clicked cell itself, as into grass. */
    boolean replacesClicked() {
        return pos.equals(click.pos());
    }

    /** The way that the player faces, seen from above. */
    Direction heading() {
        return Direction.fromYaw(click.actor().yaw());
    }

    /** Whether a slab or stairs go into the upper half of the cell. */
    boolean isUpperHalf() {
        return face() == Direction.DOWN
                || (face() != Direction.UP && click.point().y() - pos.y() > 0.5);
    }

    /** All directions, from the one nearest to the player's gaze to the one behind. */
    List<Direction> lookingDirections() {
        float pitch = click.actor().pitch() * GameMath.RADIANS_PER_DEGREE;
        float yaw = -click.actor().yaw() * GameMath.RADIANS_PER_DEGREE;
        Vec3 gaze = new Vec3(
                GameMath.sin(yaw) * GameMath.cos(pitch), -GameMath.sin(pitch), GameMath.cos(yaw) * GameMath.cos(pitch));
        // Of two that are equally near, the game takes the one that comes first here.
        return Stream.of(Direction.NORTH, Direction.DOWN, Direction.WEST, Direction.EAST, Direction.UP, Direction.SOUTH)
                .sorted(Comparator.comparingDouble(way -> 0 - GameMath.dot(gaze, way.times(1))))
                .toList();
    }

    /** The sides on which to look for something to attach to: the clicked block first, and then by the gaze. */
    Stream<Direction> supportSides() {
        return Stream.concat(
                        replacesClicked() ? Stream.of() : Stream.of(face().opposite()), lookingDirections().stream())
                .distinct();
    }
}

package dev.tickproof.core.ops;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.watch.Watch;
import java.util.List;

/** Detects when the watched regions are at rest: no update is pending, nothing changes and no entity moves. */
final class RestDetector {
    /** Longer than the waits that log no event: a hopper's cooldown of 8 ticks and a piston's move of 2. */
    private static final int QUIET_TICKS = 10;

    private final World world;
    private final Watch watch;
    private List<Vec3> positions;
    private long changesBefore;
    private int quiet;

    RestDetector(World world, Watch watch) {
        this.world = world;
        this.watch = watch;
        positions = entityPositions();
    }

    /** {@code changes} counts the logged changes so far. */
    boolean isAtRestAfterTick(long changes) {
        List<Vec3> now = entityPositions();
        quiet = changes == changesBefore && now.equals(positions) ? quiet + 1 : 0;
        changesBefore = changes;
        positions = now;
        return quiet >= QUIET_TICKS
                && watch.blockBoxes().stream()
                        .allMatch(box -> world.pendingUpdates(box).isEmpty());
    }

    /** Includes entities of unwatched types, because a falling block means that the machine is not at rest. */
    private List<Vec3> entityPositions() {
        return world.entities().stream()
                .map(GameEntity::position)
                .filter(position -> watch.regionsAt(position) != 0)
                .toList();
    }
}

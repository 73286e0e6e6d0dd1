package dev.tickproof.core.ops;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.watch.Watch;
import java.util.List;

/** Tells when the watched regions have come to rest: nothing booked, nothing changing, no entity moving. */
final class RestDetector {
    /** Longer than the pauses that leave no trace: a hopper's cooldown of 8 and a piston's stroke of 2. */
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

    /** Of every type: a falling block is work under way whether or not it is watched. */
    private List<Vec3> entityPositions() {
        return world.entities().stream()
                .map(GameEntity::position)
                .filter(position -> watch.regionsAt(position) != 0)
                .toList();
    }
}

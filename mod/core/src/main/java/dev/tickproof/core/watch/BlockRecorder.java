package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Bookings;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import java.util.HashMap;
import java.util.Map;

/** Logs what blocks do, and carries causes through the work that they leave for later. */
final class BlockRecorder {
    private final World world;
    private final Watch watch;
    private final Causes causes;
    private final Bookings bookings = new Bookings();
    /** The change that last set each moving block or hopper going. */
    private final Map<BlockPos, Link> switched = new HashMap<>();

    private Map<BlockPos, Link> changedThisTick = new HashMap<>();
    private Map<BlockPos, Link> changedLastTick = new HashMap<>();

    BlockRecorder(World world, Watch watch, Causes causes) {
        this.world = world;
        this.watch = watch;
        this.causes = causes;
    }

    void changed(BlockPos pos, String from, String to) {
        boolean watched = watch.logsBlock(pos);
        Link change = causes.link(
                watched,
                EventType.BLOCK_CHANGE,
                causes.current(),
                () -> Json.object("pos", pos, "from", from, "to", to));
        if (watched) {
            changedThisTick.put(pos, change);
        }
        if (change != null && actsByItself(to)) {
            switched.put(pos, change);
        } else if (actsByItself(from)) {
            switched.remove(pos);
        }
    }

    void eventQueued(BlockPos pos, int action, int parameter) {
        bookings.queueBlockEvent(pos, action, parameter, causes.current());
    }

    Link eventRuns(BlockPos pos, int action, int parameter) {
        String block = world.blockState(pos);
        return causes.link(
                watch.logsBlock(pos),
                EventType.BLOCK_EVENT,
                bookings.takeBlockEvent(pos, action, parameter),
                () -> Json.object("pos", pos, "block", block, "action", action, "parameter", parameter));
    }

    void tickScheduled(BlockPos pos, long due) {
        bookings.scheduleTick(pos, due, causes.current());
    }

    Link tickRuns(BlockPos pos, long now) {
        String block = world.blockState(pos);
        return causes.link(
                watch.logsBlock(pos),
                EventType.BLOCK_TICK,
                bookings.takeTick(pos, now),
                () -> Json.object("pos", pos, "block", block));
    }

    Link switchedBy(BlockPos pos) {
        return switched.get(pos);
    }

    /** The change of a watched cell in this tick or the last: one after the entities' turn is felt a tick later. */
    Link recentChange(BlockPos pos) {
        return Link.newer(changedThisTick.get(pos), changedLastTick.get(pos));
    }

    void tickRan() {
        if (!changedThisTick.isEmpty() || !changedLastTick.isEmpty()) {
            changedLastTick = changedThisTick;
            changedThisTick = new HashMap<>();
        }
    }

    private static boolean actsByItself(String state) {
        return state.startsWith("minecraft:moving_piston") || state.startsWith("minecraft:hopper");
    }
}

package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.cause.ScheduledCauses;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import java.util.HashMap;
import java.util.Map;

/** Logs block changes, block events and scheduled ticks, and passes each cause on to the work that it schedules. */
final class BlockRecorder {
    private final World world;
    private final Watch watch;
    private final Causes causes;
    private final ScheduledCauses scheduled = new ScheduledCauses();
    private final ScheduledCauses scheduledFluids = new ScheduledCauses();
    /** The latest change of each moving block or hopper, which is the cause of what it does in its ticks. */
    private final Map<BlockPos, Link> activations = new HashMap<>();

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
        if (change != null && ticksAsBlockEntity(to)) {
            activations.put(pos, change);
        } else if (ticksAsBlockEntity(from)) {
            activations.remove(pos);
        }
    }

    void eventQueued(BlockPos pos, int action, int parameter) {
        scheduled.queueBlockEvent(pos, action, parameter, causes.current());
    }

    Link eventRuns(BlockPos pos, int action, int parameter) {
        String block = world.blockState(pos);
        return causes.link(
                watch.logsBlock(pos),
                EventType.BLOCK_EVENT,
                scheduled.takeBlockEvent(pos, action, parameter),
                () -> Json.object("pos", pos, "block", block, "action", action, "parameter", parameter));
    }

    void tickScheduled(BlockPos pos, long due) {
        scheduled.scheduleTick(pos, due, causes.current());
    }

    Link tickRuns(BlockPos pos, long now) {
        return tick(EventType.BLOCK_TICK, pos, scheduled.takeTick(pos, now));
    }

    void fluidTickScheduled(BlockPos pos, long due) {
        scheduledFluids.scheduleTick(pos, due, causes.current());
    }

    Link fluidTickRuns(BlockPos pos, long now) {
        return tick(EventType.FLUID_TICK, pos, scheduledFluids.takeTick(pos, now));
    }

    private Link tick(EventType type, BlockPos pos, Link cause) {
        String block = world.blockState(pos);
        return causes.link(watch.logsBlock(pos), type, cause, () -> Json.object("pos", pos, "block", block));
    }

    Link activatedBy(BlockPos pos) {
        return activations.get(pos);
    }

    /**
     * Returns a watched block's change in this tick or the previous one, or null. The previous tick counts because a
     * change made after entities have ticked affects them only in the next.
     */
    Link recentChange(BlockPos pos) {
        return Link.newer(changedThisTick.get(pos), changedLastTick.get(pos));
    }

    void tickRan() {
        if (!changedThisTick.isEmpty() || !changedLastTick.isEmpty()) {
            changedLastTick = changedThisTick;
            changedThisTick = new HashMap<>();
        }
    }

    private static boolean ticksAsBlockEntity(String state) {
        return state.startsWith("minecraft:moving_piston") || state.startsWith("minecraft:hopper");
    }
}

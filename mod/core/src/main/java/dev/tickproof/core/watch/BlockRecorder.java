package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;

/** Logs block changes, block events and scheduled ticks. */
final class BlockRecorder {
    private final World world;
    private final Watch watch;
    private final Causes causes;
    private final BlockCauses pending;

    BlockRecorder(World world, Watch watch, Causes causes, BlockCauses pending) {
        this.world = world;
        this.watch = watch;
        this.causes = causes;
        this.pending = pending;
    }

    /** A direct edit is logged in every region, also in one whose blocks are not watched. */
    Link changed(BlockPos pos, String from, String to) {
        Link cause = causes.current();
        boolean logged = Link.isAction(cause) ? watch.holds(pos) : watch.logsBlock(pos);
        Link change = causes.link(
                logged, EventType.BLOCK_CHANGE, cause, () -> Json.object("pos", pos, "from", from, "to", to));
        pending.changed(pos, from, to, change);
        return change;
    }

    Link eventRuns(BlockPos pos, int action, int parameter) {
        String block = world.blockState(pos);
        return causes.link(
                watch.logsBlock(pos),
                EventType.BLOCK_EVENT,
                pending.takeEvent(pos, action, parameter),
                () -> Json.object("pos", pos, "block", block, "action", action, "parameter", parameter));
    }

    Link tickRuns(BlockPos pos, long now) {
        return tick(EventType.BLOCK_TICK, pos, pending.takeTick(pos, now));
    }

    Link fluidTickRuns(BlockPos pos, long now) {
        return tick(EventType.FLUID_TICK, pos, pending.takeFluidTick(pos, now));
    }

    private Link tick(EventType type, BlockPos pos, Link cause) {
        String block = world.blockState(pos);
        return causes.link(watch.logsBlock(pos), type, cause, () -> Json.object("pos", pos, "block", block));
    }
}

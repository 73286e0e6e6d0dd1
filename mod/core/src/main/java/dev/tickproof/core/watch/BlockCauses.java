package dev.tickproof.core.watch;

import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Delayed;
import dev.tickproof.core.cause.InputTracker;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.cause.ScheduledCauses;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.World;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/** The causes of the work that blocks have yet to do, watched or not. Each is the last change that lets it happen. */
final class BlockCauses {
    private final World world;
    private final Causes causes;
    private final BlockInput inputs;
    private final InputTracker tracker = new InputTracker(BlockInput.REACH);
    private final ScheduledCauses<Delayed> scheduled = new ScheduledCauses<>();
    private final ScheduledCauses<Link> fluids = new ScheduledCauses<>();
    /** The latest change of each block that ticks, which is the cause of what it does in its ticks. */
    private final Map<BlockPos, Link> activations = new HashMap<>();
    /** For each busy block, the change of input that it will react to when it is free. */
    private final Map<BlockPos, Delayed> busy = new HashMap<>();
    /** The same for the blocks that have become free in this tick, and have yet to react. */
    private final Map<BlockPos, Link> freed = new HashMap<>();

    BlockCauses(World world, Causes causes) {
        this.world = world;
        this.causes = causes;
        this.inputs = new BlockInput(world);
    }

    void changed(BlockPos pos, String from, String to, Link change) {
        if (isMoving(from)) {
            // It may have to wait for the block that it pulls, which lands later in this tick.
            endBusy(pos).filter(BlockCauses::isOn).ifPresent(power -> freed.put(pos, power.cause()));
        } else if (isMoving(to)) {
            beginBusy(pos, StateText.of(from));
        }
        touch(pos);
        if (change != null && ticksAsBlockEntity(to)) {
            activations.put(pos, change);
        } else if (ticksAsBlockEntity(from)) {
            activations.remove(pos);
        }
    }

    /** Notes that the running work may have changed the power or the contents of a cell. */
    void touch(BlockPos pos) {
        tracker.touch(pos, causes.current());
    }

    /** What took an entity off a pressure plate or a detector rail is why the block's next tick finds it gone. */
    void entityLeft(BlockPos pos, Link cause) {
        scheduled.forEachTick(pos, tick -> {
            if (cause != null && BlockInput.sensesEntities(StateText.at(world, pos))) {
                tick.replaceCause(cause);
            }
        });
    }

    void clear(Box box) {
        scheduled.clear(box);
        fluids.clear(box);
        busy.keySet().removeIf(box::contains);
        tracker.clear(box);
    }

    void scopeEnded() {
        tracker.settle();
    }

    void tickEnded() {
        tracker.settle();
        if (!freed.isEmpty()) {
            freed.clear();
        }
    }

    void eventQueued(BlockPos pos, int action, int parameter) {
        scheduled.queueBlockEvent(pos, action, parameter, () -> delay(pos, StateText.at(world, pos)));
    }

    Link takeEvent(BlockPos pos, int action, int parameter) {
        return tracker.finish(scheduled.takeBlockEvent(pos, action, parameter));
    }

    void tickScheduled(BlockPos pos, long due) {
        StateText state = StateText.at(world, pos);
        scheduled.scheduleTick(pos, due, delay(pos, state));
        if (state.has("powered", "false")) {
            beginBusy(pos, state);
        }
    }

    Link takeTick(BlockPos pos, long now) {
        Link cause = tracker.finish(scheduled.takeTick(pos, now));
        Delayed power = endBusy(pos).orElse(null);
        if (power == null) {
            return cause;
        }
        if (isOn(power)) {
            // The repeater would turn on in any case, but it stays on only because its power came back.
            return Link.newer(cause, power.cause());
        }
        freed.put(pos, power.cause());
        return cause;
    }

    void fluidTickScheduled(BlockPos pos, long due) {
        fluids.scheduleTick(pos, due, causes.current());
    }

    Link takeFluidTick(BlockPos pos, long now) {
        return fluids.takeTick(pos, now);
    }

    Link activatedBy(BlockPos pos) {
        return activations.get(pos);
    }

    /** Whether the block works on its own items in its ticks. */
    static boolean usesItems(String state) {
        return switch (StateText.of(state).block()) {
            case "brewing_stand", "furnace", "blast_furnace", "smoker", "crafter", "jukebox" -> true;
            default -> false;
        };
    }

    private Delayed delay(BlockPos pos, StateText state) {
        Link cause = freed.containsKey(pos) ? freed.remove(pos) : causes.current();
        return tracker.begin(pos, inputs.ofWork(pos, state), cause);
    }

    private void beginBusy(BlockPos pos, StateText state) {
        IntSupplier input = inputs.ofNextWork(pos, state);
        if (input != null) {
            endBusy(pos);
            busy.put(pos, tracker.begin(pos, input, null));
        }
    }

    /** Returns the block's input, if it was busy and that changed meanwhile. */
    private Optional<Delayed> endBusy(BlockPos pos) {
        Delayed next = busy.remove(pos);
        tracker.finish(next);
        return Optional.ofNullable(next).filter(Delayed::isReplaced);
    }

    private static boolean isOn(Delayed power) {
        return power.value() > 0;
    }

    private static boolean isMoving(String state) {
        return state.startsWith("minecraft:moving_piston");
    }

    private static boolean ticksAsBlockEntity(String state) {
        return isMoving(state) || state.startsWith("minecraft:hopper") || usesItems(state);
    }
}

package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells when a sculk sensor would hear something, which is not modelled. It stands for the game's {@code gameEvent}
 * calls, and errs toward reporting: any entity that moves counts, and a calibrated sensor hears every frequency.
 */
public final class Vibrations {
    /** A change of one of these properties makes a sound. */
    private static final List<String> AUDIBLE =
            List.of("open", "extended", "triggered", "has_record", "has_book", "attached", "tilt", "bites");

    private static final Pattern SWITCH = Pattern.compile("lever|.*_button|.*_plate|tripwire_hook");
    private static final Pattern FILLED = Pattern.compile("composter|.*cauldron|chiseled_bookshelf|moving_piston");
    private static final int SAMPLES_PER_BLOCK = 8;
    private static final double NUDGE = 0.01;

    private final Level level;
    private final Map<BlockPos, Listener> listeners = new LinkedHashMap<>();

    /** A block entity that hears. */
    public interface Listener {
        /** In blocks. */
        int range();
    }

    Vibrations(Level level) {
        this.level = level;
    }

    /** Something makes a sound in a cell. */
    public void at(BlockPos source) {
        listeners.forEach((pos, listener) -> {
            double distance = pos.centre().subtract(source.centre()).length();
            if (distance <= listener.range() && !isOccluded(source, pos, distance)) {
                level.notModelled(pos, "a sculk sensor would hear a vibration");
            }
        });
    }

    void add(BlockPos pos, Listener listener) {
        listeners.put(pos, listener);
    }

    void remove(BlockPos pos) {
        listeners.remove(pos);
    }

    void blockChanged(BlockPos pos, BlockState old, BlockState state) {
        if (!listeners.isEmpty() && isAudible(old, state)) {
            at(pos);
        }
    }

    private static boolean isAudible(BlockState old, BlockState state) {
        if (FILLED.matcher(state.type().name()).matches()) {
            return !state.is(Blocks.MOVING_PISTON) || old.is(Blocks.PISTON) || old.is(Blocks.STICKY_PISTON);
        }
        Map<String, String> before = old.properties();
        Map<String, String> after = state.properties();
        return old.is(state.type())
                && (SWITCH.matcher(state.type().name()).matches()
                        || AUDIBLE.stream().anyMatch(name -> !Objects.equals(before.get(name), after.get(name))));
    }

    /** Wool must block all six lines that start just beside the source's centre. */
    private boolean isOccluded(BlockPos source, BlockPos sensor, double distance) {
        int samples = (int) (distance * SAMPLES_PER_BLOCK);
        return Direction.ALL.stream().allMatch(side -> {
            Vec3 from = source.centre().add(side.times(NUDGE));
            Vec3 line = sensor.centre().subtract(from);
            return IntStream.range(0, samples)
                    .mapToObj(sample ->
                            from.add(line.scale((double) sample / samples)).cell())
                    .anyMatch(cell -> level.getBlock(cell).type().isIn("occludes_vibration_signals"));
        });
    }
}

package dev.tickproof.sim.command;

import dev.tickproof.sim.clock.TickClock;
import java.util.Arrays;

/** {@code tick query|rate|freeze|unfreeze|step|sprint}. A step or a sprint replies before its first tick. */
final class TickCommand {
    private static final float MAX_RATE = 10_000;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final String FROZEN = "The game is frozen";
    private static final String RUNNING = "The game is running normally";
    private static final String SPRINTING = "The game is sprinting";

    private TickCommand() {}

    static Action parse(CommandReader reader) {
        String word = reader.next().word();
        return switch (word) {
            case "query" -> TickCommand::query;
            case "rate" -> setRate(NumberArguments.decimalBetween(reader.next(), 1, MAX_RATE));
            case "freeze" -> TickCommand::freeze;
            case "unfreeze" -> TickCommand::unfreeze;
            case "step" ->
                reader.accept("stop")
                        ? TickCommand::stopStepping
                        : step(reader.hasNext() ? NumberArguments.ticks(reader.next(), 1) : 1);
            case "sprint" ->
                reader.accept("stop") ? TickCommand::stopSprinting : sprint(NumberArguments.ticks(reader.next(), 1));
            default -> throw reader.incorrect(word);
        };
    }

    private static int query(CommandSourceStack source) {
        TickClock clock = source.host().clock();
        double[] millis = Arrays.stream(clock.recentTickNanos())
                .mapToDouble(nanos -> nanos / NANOS_PER_MILLI)
                .toArray();
        double mean = Arrays.stream(millis).average().orElse(0);
        double target = clock.periodNanos() / NANOS_PER_MILLI;
        if (clock.isSprinting()) {
            source.tell(SPRINTING);
            source.tell(
                    "Target tick rate: %.1f per second (ignored, reference only).\nAverage time per tick: %.1fms",
                    clock.rate(), mean);
        } else {
            String pace = mean > target ? "The game is running, but can't keep up with the target tick rate" : RUNNING;
            source.tell(clock.isFrozen() ? FROZEN : pace);
            source.tell(
                    "Target tick rate: %.1f per second.\nAverage time per tick: %.1fms (Target: %.1fms)",
                    clock.rate(), mean, target);
        }
        source.tell(
                "Percentiles: P50: %.1fms P95: %.1fms P99: %.1fms. Sample: %d",
                percentile(millis, 50), percentile(millis, 95), percentile(millis, 99), millis.length);
        return (int) clock.rate();
    }

    private static double percentile(double[] sorted, int percent) {
        return sorted[sorted.length * percent / 100];
    }

    private static Action setRate(float rate) {
        return source -> {
            source.host().clock().setRate(rate);
            source.tell("Set the target tick rate to %.1f per second", rate);
            return (int) rate;
        };
    }

    private static int freeze(CommandSourceStack source) {
        source.host().clock().setFrozen(true);
        source.tell(FROZEN);
        return 1;
    }

    private static int unfreeze(CommandSourceStack source) {
        source.host().clock().setFrozen(false);
        source.tell(RUNNING);
        return 0;
    }

    /** In the game a step that cannot be taken only says so, and still counts as a success. */
    private static Action step(int ticks) {
        return source -> {
            boolean stepping = source.host().clock().step(ticks);
            source.tell(
                    stepping ? "Stepping %d tick(s)" : "Unable to step the game - the game must be frozen first",
                    ticks);
            return 1;
        };
    }

    private static int stopStepping(CommandSourceStack source) {
        boolean stopped = source.host().clock().stopStepping();
        source.tell(stopped ? "Interrupted the current tick step" : "No tick step in progress");
        return stopped ? 1 : 0;
    }

    private static Action sprint(int ticks) {
        return source -> {
            if (source.host().clock().isSprinting()) {
                stopSprinting(source);
            }
            source.host().clock().sprint(ticks);
            source.tell(SPRINTING);
            return 1;
        };
    }

    private static int stopSprinting(CommandSourceStack source) {
        boolean stopped = source.host().clock().stopSprinting();
        source.tell(stopped ? "Interrupted the current tick sprint" : "No tick sprint in progress");
        return stopped ? 1 : 0;
    }
}

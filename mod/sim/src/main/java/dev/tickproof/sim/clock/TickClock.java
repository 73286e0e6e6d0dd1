package dev.tickproof.sim.clock;

import java.time.Duration;
import java.util.Arrays;

/** The game's {@code ServerTickRateManager}: freezing, stepping and sprinting. It belongs to the server thread. */
public final class TickClock {
    private static final float DEFAULT_RATE = 20;
    private static final int TIMED_TICKS = 100;

    private final long[] tickNanos = new long[TIMED_TICKS];
    private long tickCount;
    private float rate = DEFAULT_RATE;
    private boolean frozen;
    private int stepsLeft;
    private boolean sprinting;
    private long sprintTicksLeft;
    private boolean frozenAfterSprint;

    /** False during a sprint, true during a step. */
    public boolean isFrozen() {
        return frozen;
    }

    public boolean isSprinting() {
        return sprinting;
    }

    /** Ends any sprint or step, then sets the state. */
    public void setFrozen(boolean frozen) {
        stopSprinting();
        stopStepping();
        this.frozen = frozen;
    }

    /** Lets a frozen world run this many ticks, replacing any step in progress. False if it is not frozen. */
    public boolean step(int ticks) {
        if (frozen) {
            stepsLeft = ticks;
        }
        return frozen;
    }

    /** False if there was no step to stop. */
    public boolean stopStepping() {
        boolean wasStepping = stepsLeft > 0;
        stepsLeft = 0;
        return wasStepping;
    }

    /** Runs at full speed. A frozen world runs one extra tick, as in the game, and then freezes again. */
    public void sprint(int ticks) {
        stopSprinting();
        stopStepping();
        sprinting = true;
        sprintTicksLeft = frozen ? ticks + 1L : ticks;
        frozenAfterSprint = frozen;
        frozen = false;
    }

    /** False if there was no sprint to stop. */
    public boolean stopSprinting() {
        if (!sprinting) {
            return false;
        }
        sprinting = false;
        frozen = frozenAfterSprint;
        return true;
    }

    /** In ticks per second. */
    public float rate() {
        return rate;
    }

    public void setRate(float ticksPerSecond) {
        rate = ticksPerSecond;
    }

    /** The time between two ticks at the set rate. */
    public long periodNanos() {
        return (long) (Duration.ofSeconds(1).toNanos() / (double) rate);
    }

    /** How long each of the last hundred ticks took, shortest first. */
    public long[] recentTickNanos() {
        return Arrays.stream(tickNanos).sorted().toArray();
    }

    /** Whether the next tick is due at once. */
    boolean isDueAtOnce() {
        return sprinting || stepsLeft > 0;
    }

    /** Counts a tick off, and says whether it advances the world. */
    boolean beginTick() {
        if (sprinting) {
            sprintTicksLeft--;
        } else if (stepsLeft > 0) {
            stepsLeft--;
            return true;
        }
        return !frozen;
    }

    void endTick(long nanos) {
        tickNanos[(int) (tickCount++ % TIMED_TICKS)] = nanos;
        if (sprintTicksLeft == 0) {
            stopSprinting();
        }
    }
}

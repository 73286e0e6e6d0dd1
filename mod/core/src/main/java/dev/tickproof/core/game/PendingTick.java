package dev.tickproof.core.game;

/**
 * A scheduled tick that is to run after {@code delay} ticks. {@code id} names its block or fluid. Of those due together,
 * lower priorities run first.
 */
public record PendingTick(Kind kind, BlockPos pos, String id, int delay, int priority) {
    public enum Kind {
        BLOCK,
        FLUID
    }
}

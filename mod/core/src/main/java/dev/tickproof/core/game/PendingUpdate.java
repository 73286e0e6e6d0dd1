package dev.tickproof.core.game;

/** A scheduled tick or block event that has not run yet. */
public record PendingUpdate(Kind kind, BlockPos pos) {
    public enum Kind {
        SCHEDULED_TICK,
        BLOCK_EVENT
    }
}

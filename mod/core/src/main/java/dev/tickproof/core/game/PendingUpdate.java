package dev.tickproof.core.game;

/** Work that the game has booked for a block. */
public record PendingUpdate(Kind kind, BlockPos pos) {
    public enum Kind {
        SCHEDULED_TICK,
        BLOCK_EVENT
    }
}

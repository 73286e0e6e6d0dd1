package dev.tickproof.core.cause;

import dev.tickproof.core.game.BlockPos;
import java.util.function.IntSupplier;

/** The cause of work that a block will do later: what scheduled it, or else what last changed its input. */
public final class Delayed {
    final BlockPos pos;
    /** Null if the work depends on no input. */
    final IntSupplier input;

    /** Whether the input has to be read again, and on whose account. */
    boolean stale;

    Link touchedBy;

    private Link cause;
    private boolean replaced;
    private boolean read;
    private int value;

    Delayed(BlockPos pos, IntSupplier input, Link cause) {
        this.pos = pos;
        this.input = input;
        this.cause = cause;
    }

    public Link cause() {
        return cause;
    }

    /** Whether something else has become its cause since it was scheduled. */
    public boolean isReplaced() {
        return replaced;
    }

    /** Its input as it was last read. */
    public int value() {
        return value;
    }

    public void replaceCause(Link newer) {
        cause = newer;
        replaced = true;
    }

    void readInput() {
        int now = input.getAsInt();
        if (read && now != value) {
            replaceCause(touchedBy);
        }
        value = now;
        read = true;
        stale = false;
        touchedBy = null;
    }
}

package dev.tickproof.sim.data;

/** How much of a face must be there to hold something. */
public enum SupportType {
    /** All of it, as for dust and levers. */
    FULL,
    /** The middle, as for torches. */
    CENTRE,
    /** The rim, as for rails and repeaters. */
    RIGID;

    /** Whether it needs this sixteenth-by-sixteenth square of the face. */
    boolean needs(int u, int v) {
        int depth = Math.min(Math.min(u, 15 - u), Math.min(v, 15 - v));
        return this == FULL || (this == CENTRE ? depth == 7 : depth < 2);
    }
}

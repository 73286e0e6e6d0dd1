package dev.tickproof.sim.data;

/** What a piston does to a block, unless one of the piston's own checks decides first. */
public enum PushReaction {
    NORMAL,
    DESTROY,
    BLOCK,
    PUSH_ONLY
}

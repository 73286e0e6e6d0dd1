package dev.tickproof.sim.item;

/** How a block or an item answers a right-click. */
public enum InteractionResult {
    /** It reacted, and the click is over. */
    SUCCESS,
    /** It did not react. After a block, the held item has its turn. */
    PASS,
    /** The block has no use for the item, and takes the click as one with an empty hand. */
    TRY_WITH_EMPTY_HAND;

    /** Success if something reacted, and otherwise a pass. */
    public static InteractionResult of(boolean reacted) {
        return reacted ? SUCCESS : PASS;
    }
}

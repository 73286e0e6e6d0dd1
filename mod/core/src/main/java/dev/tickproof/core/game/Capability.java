package dev.tickproof.core.game;

/** A feature that an engine may lack, always or in one start. Hooks that verdicts need are never optional. */
public enum Capability {
    /** Entity ids, on which item physics depends, can be chosen. */
    ENTITY_IDS,
    /** {@link Hooks#chat} fires. */
    CHAT_HOOK,
    /** {@link Hooks#cartsCollided} fires. */
    COLLISION_HOOK,
    /** {@link Hooks#enterTransfer} fires. */
    TRANSFER_HOOK,
    /** {@link Hooks#playerActionQueued} fires: Carpet is present and its hook applied. */
    CARPET_HOOK
}

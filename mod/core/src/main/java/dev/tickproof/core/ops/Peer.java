package dev.tickproof.core.ops;

/** A connected client. Sending to it never blocks. */
public interface Peer {
    void send(String message);

    /** Queues a message without flushing, so that many can be written together. */
    default void stream(String message) {
        send(message);
    }

    /** Whether the transport can push notifications. RCON cannot. */
    boolean takesNotifications();

    boolean isOpen();

    /** The number of characters that were sent but not yet delivered. */
    long backlog();
}
